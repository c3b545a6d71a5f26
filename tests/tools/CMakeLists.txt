find_package(JPEG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz)
find_file(PIPIT_TRUETYPE_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu)
find_file(PIPIT_OPENTYPE_FONT Cantarell-Regular.otf REQUIRED PATHS /usr/share/fonts PATH_SUFFIXES opentype/cantarell)

pipit_test(tools
    SOURCES command_test.cpp cook_test.cpp font_test.cpp image_test.cpp project_test.cpp saves_test.cpp script_test.cpp
    LIBRARIES pipit_tools pipit_test_data JPEG::JPEG PkgConfig::harfbuzz)
target_compile_definitions(tools_test PRIVATE PIPIT_SANITIZED=${PIPIT_SANITIZED}
                           PIPIT_TRUETYPE_FONT="${PIPIT_TRUETYPE_FONT}"
                                              PIPIT_OPENTYPE_FONT="${PIPIT_OPENTYPE_FONT}")
add_dependencies(tools_test pipit)

pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pipit_test(sound_tools
    SOURCES sound_test.cpp synth_test.cpp
    LIBRARIES pipit_tools pipit_audio pipit_test_data PkgConfig::sndfile)
target_compile_definitions(sound_tools_test PRIVATE PIPIT_SANITIZED=${PIPIT_SANITIZED})
