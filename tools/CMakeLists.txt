find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz>=4)
pkg_check_modules(sound_codecs REQUIRED IMPORTED_TARGET sndfile>=1.1 vorbisenc vorbis ogg)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip libdeflate)

find_file(PIPIT_DEFAULT_FONT Roboto-Medium.ttf REQUIRED
          DOC "The font that games get without asking for one"
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
          PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF)

# `pipit run` builds a game with the compiler and the flags that built the kit.
separate_arguments(compiler_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
separate_arguments(linker_flags NATIVE_COMMAND "${CMAKE_SHARED_LINKER_FLAGS}")
set(game_compile ${CMAKE_CXX_COMPILER} ${compiler_flags} -std=c++20 -O2 -g1 -Wall -fPIC -fvisibility=hidden
                 -fvisibility-inlines-hidden ${PIPIT_DETERMINISM_FLAGS} ${PIPIT_SANITIZE_FLAGS}
                 ${PIPIT_NO_PATHS_FLAG} -I${PROJECT_SOURCE_DIR}/include)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang) # The tool compares contents, so Clang need not compare times.
    set(game_precompile -fpch-instantiate-templates -Xclang -fno-pch-timestamp
                        -x c++-header ${PROJECT_SOURCE_DIR}/include/pipit/pipit.hpp)
endif()
set(game_link ${CMAKE_CXX_COMPILER} ${compiler_flags} ${linker_flags} ${PIPIT_SANITIZE_FLAGS} -shared -Wl,--gc-sections
              -Wl,--no-undefined-version -Xlinker --version-script=${CMAKE_CURRENT_SOURCE_DIR}/compile/game.map)
if(NOT PIPIT_SANITIZE) # Clang leaves the sanitizers' functions for the host to supply.
    list(APPEND game_link -Wl,--no-undefined)
endif()
include(package.cmake)
configure_file(support/installation.cpp.in installation.cpp.in @ONLY)
file(GENERATE OUTPUT installation.cpp INPUT ${CMAKE_CURRENT_BINARY_DIR}/installation.cpp.in)

add_library(pipit_tools STATIC
    ${CMAKE_CURRENT_BINARY_DIR}/installation.cpp
    commands/convert.cpp commands/devices.cpp commands/golden.cpp commands/launch.cpp commands/new.cpp
    commands/build.cpp commands/run.cpp commands/test.cpp
    compile/compiler.cpp compile/determinism.cpp
    cook/asset_list.cpp cook/atlas.cpp cook/characters.cpp cook/cooker.cpp
    import/font.cpp import/font_kerning.cpp import/font_outline.cpp import/image.cpp import/jpeg.cpp import/png.cpp
    cook/sound.cpp cook/vorbis.cpp import/sound.cpp import/synth.cpp
    project/controls.cpp project/device.cpp project/project.cpp project/script.cpp project/script_line.cpp
    project/script_services.cpp project/workspace.cpp
    support/file_hashes.cpp support/files.cpp support/parallel.cpp support/system.cpp support/text.cpp
    support/toml_file.cpp support/zip.cpp
)
target_include_directories(pipit_tools PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(pipit_tools
    PUBLIC pipit_formats pipit_sound_formats fmt::fmt
    PRIVATE pipit_stb tomlplusplus::tomlplusplus JPEG::JPEG PNG::PNG PkgConfig::harfbuzz Threads::Threads
            PkgConfig::sound_codecs PkgConfig::zip)

add_executable(pipit main.cpp)
target_link_libraries(pipit PRIVATE pipit_tools CLI11::CLI11)
# Parsing arguments takes no time, and optimising CLI11 takes longer than the rest of the file.
target_compile_options(pipit PRIVATE -O0)
add_dependencies(pipit ${package_targets} pipit-sim pipit-sdl)
