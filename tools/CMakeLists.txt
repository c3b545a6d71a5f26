find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz>=4)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(sound_codecs REQUIRED IMPORTED_TARGET sndfile>=1.1 vorbisenc vorbis ogg)
pkg_check_modules(text_layout REQUIRED IMPORTED_TARGET fribidi>=1 libunibreak)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(unpackers REQUIRED IMPORTED_TARGET zlib libzstd)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip libdeflate)

find_file(PIPIT_DEFAULT_FONT Roboto-Medium.ttf REQUIRED
          DOC "The font that games get without asking for one"
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
          PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF)

find_file(PIPIT_APACHE_LICENCE NAMES Apache-2.0 Apache-2.0.txt REQUIRED
          DOC "The text that packages carry for Highway and Roboto"
          PATHS /usr/share/common-licenses /usr/share/licenses/spdx)
configure_file(${PIPIT_DEFAULT_FONT} ${PROJECT_BINARY_DIR}/share/default-font.ttf COPYONLY)
configure_file(${PIPIT_APACHE_LICENCE} ${PROJECT_BINARY_DIR}/share/Apache-2.0.txt COPYONLY)

set(PIPIT_SDK_FOLDER ${PROJECT_BINARY_DIR}/sdk CACHE PATH "Where the tool builds the runtime for other machines")
set_property(SOURCE support/installation.cpp PROPERTY COMPILE_DEFINITIONS PIPIT_VERSION="${PROJECT_VERSION}"
             PIPIT_BUILT_FROM="${PROJECT_SOURCE_DIR}" PIPIT_SDK_FOLDER="${PIPIT_SDK_FOLDER}")

add_library(pipit_tools STATIC
    commands/build.cpp commands/capture.cpp commands/convert.cpp commands/convert_folder.cpp commands/devices.cpp
    commands/golden.cpp commands/launch.cpp commands/link.cpp commands/new.cpp commands/preview.cpp commands/report.cpp
    commands/run.cpp commands/test.cpp commands/torture.cpp
    compile/cmake_game.cpp compile/compiler.cpp compile/determinism.cpp
    cook/art_sizes.cpp cook/asset_list.cpp cook/atlas.cpp cook/characters.cpp cook/cooker.cpp cook/map.cpp
    cook/map_shapes.cpp cook/plain_images.cpp cook/recipe.cpp cook/shaper.cpp cook/sheet.cpp cook/sound.cpp
    cook/strings.cpp cook/vorbis.cpp
    cook/model/animations.cpp cook/model/columns.cpp cook/model/materials.cpp cook/model/model.cpp cook/model/shapes.cpp
    import/compression.cpp import/document.cpp import/font.cpp import/font_kerning.cpp import/font_outline.cpp
    import/image.cpp import/jpeg.cpp import/png.cpp import/sound.cpp import/sources.cpp import/synth.cpp
    import/texture.cpp import/texture_compressor.cpp import/texture_writers.cpp
    import/aseprite/blend.cpp import/aseprite/exported.cpp import/aseprite/reader.cpp import/aseprite/render.cpp
    import/gettext/catalog.cpp import/gettext/plural_rule.cpp
    import/gltf/accessor.cpp import/gltf/file.cpp import/gltf/schema.cpp
    import/tiled/map.cpp import/tiled/object.cpp import/tiled/properties.cpp import/tiled/tileset.cpp
    package/bare_library.cpp
    package/features.cpp package/icon.cpp package/linker.cpp package/linux.cpp package/notices.cpp package/program.cpp
    package/sizes.cpp package/target.cpp package/toolchain.cpp package/windows.cpp package/windows_resources.cpp
    package/android/adb.cpp package/android/android.cpp package/android/archive.cpp package/android/check.cpp
    package/android/gradle.cpp package/android/libraries.cpp package/android/resources.cpp package/android/signing.cpp
    package/web/chromium.cpp package/web/output.cpp package/web/scripts.cpp package/web/server.cpp package/web/site.cpp
    package/web/web.cpp
    project/controls.cpp project/device.cpp project/player_folder.cpp project/project.cpp project/script.cpp
    project/script_line.cpp project/script_services.cpp project/upload_keys.cpp project/workspace.cpp
    reload/fields.cpp reload/rebuilder.cpp reload/tokens.cpp reload/tunables.cpp reload/watcher.cpp
    reports/crash_replay.cpp reports/examine.cpp reports/kept_builds.cpp reports/report_file.cpp
    reports/report_flags.cpp reports/report_text.cpp reports/symbols.cpp
    support/file_hashes.cpp support/files.cpp support/installation.cpp support/locale.cpp support/parallel.cpp
    support/sdk.cpp support/system.cpp support/text.cpp support/toml_file.cpp support/zip.cpp
    testing/animation.cpp testing/html_report.cpp testing/junit.cpp testing/markup.cpp testing/sanitized_game.cpp
    torture/fault.cpp torture/generator.cpp torture/scenario.cpp torture/shrinker.cpp torture/soak.cpp torture/trial.cpp)
if(PIPIT_SANITIZED) # Optimising the checks takes far longer than the tests spend in them.
    target_compile_options(pipit_tools PRIVATE -O0)
endif()
pipit_join_by_folder(pipit_tools)
pipit_compile_alone(import/compression.cpp)
target_precompile_headers(pipit_tools PRIVATE <algorithm> <chrono> <filesystem> <functional> <map> <mutex> <set>
                          <fmt/format.h> <project/project.hpp> <support/failure.hpp> <support/system.hpp>)
target_include_directories(pipit_tools PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# `pipit convert` draws with the runtime's own code, and a crash report's recording is read by the engine's.
target_link_libraries(pipit_tools
    PUBLIC pipit_formats pipit_sound_formats pipit_texture_formats fmt::fmt
    PRIVATE pipit_assets $<LINK_ONLY:pipit_engine> pipit_kit pipit_soft pipit_stb
            Iconv::Iconv JPEG::JPEG meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PNG::PNG pugixml::pugixml
            Threads::Threads tomlplusplus::tomlplusplus ZLIB::ZLIB
            PkgConfig::harfbuzz PkgConfig::httplib PkgConfig::sound_codecs PkgConfig::text_layout PkgConfig::tinygltf
            PkgConfig::unpackers PkgConfig::zip)

add_executable(pipit main.cpp)
target_link_libraries(pipit PRIVATE pipit_tools CLI11::CLI11)
# Parsing arguments takes no time, and optimising CLI11 takes longer than the rest of the file.
target_compile_options(pipit PRIVATE -O0)
add_dependencies(pipit pipit_sdk pipit-sim pipit-sdl)
