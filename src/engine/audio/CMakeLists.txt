pipit_runtime_library(pipit_audio
    kernels.cpp
    limiter.cpp
    mixer.cpp
    panning.cpp
    playback.cpp
    sound_bank.cpp
    sound_system.cpp
    source.cpp
    track.cpp
    voices.cpp
)
target_link_libraries(pipit_audio PUBLIC pipit_abi pipit_assets pipit_sound_formats)
pipit_use_simd(pipit_audio)
pipit_optimize_for_size(playback.cpp sound_bank.cpp sound_system.cpp)
if(WIN32 OR PIPIT_HANDHELD)
    pipit_optimize_for_speed(kernels.cpp)
endif()
