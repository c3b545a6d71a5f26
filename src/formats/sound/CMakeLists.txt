pipit_runtime_library(pipit_sound_formats adpcm.cpp adpcm_writer.cpp sound.cpp synth.cpp synth_note.cpp vorbis.cpp)
target_link_libraries(pipit_sound_formats PUBLIC pipit_abi PRIVATE pipit_stb)
pipit_hide_build_folder(vorbis.cpp)
pipit_compile_alone(vorbis.cpp)
