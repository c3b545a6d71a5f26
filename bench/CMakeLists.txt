find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(PIPIT_PEERS REQUIRED IMPORTED_TARGET sdl2 pixman-1 cairo-ft fontconfig egl glesv2 sfml-graphics)
pkg_check_modules(PIPIT_SOUND_PEERS REQUIRED IMPORTED_TARGET openal vorbisfile)

add_executable(pipit_bench
    child.cpp
    main.cpp
    audio/mix.cpp
    audio/stream.cpp
    maps.cpp
    sprite_scene.cpp
    gles/ours.cpp
    gles/peers.cpp
    gles/sprites.cpp
    soft/llvmpipe.cpp
    soft/llvmpipe_meshes.cpp
    soft/games.cpp
    soft/llvmpipe_peer.cpp
    soft/mesh_scene.cpp
    soft/meshes.cpp
    soft/pixman_peer.cpp
    soft/screen_memory.cpp
    soft/sdl_peer.cpp
    soft/sprites.cpp
    soft/vectors.cpp
)
# Nothing in it is timed, and its libraries are slow to optimise.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_include_directories(pipit_bench PRIVATE . ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(pipit_bench PRIVATE PIPIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(pipit_bench PRIVATE
    pipit_gles pipit_kit pipit_platform_sdl pipit_soft pipit_tools
    benchmark::benchmark CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::PIPIT_PEERS)
target_link_libraries(pipit_bench PRIVATE pipit_audio PkgConfig::PIPIT_SOUND_PEERS)

target_sources(pipit_bench PRIVATE replay.cpp reports.cpp)
target_link_libraries(pipit_bench PRIVATE pipit_host_shared pipit_platform_common)
add_dependencies(pipit_bench pipit)

find_package(box2d REQUIRED)
target_sources(pipit_bench PRIVATE world/broadphase.cpp world/pixels.cpp)
target_link_libraries(pipit_bench PRIVATE box2d::box2d)
# Debian has no EnTT, so ./dev bench fetches it into build/entt. Without it, that peer is left out.
target_sources(pipit_bench PRIVATE world/calls.cpp world/calls_peers.cpp world/update.cpp world/update_peers.cpp)
set_source_files_properties(world/calls_peers.cpp world/update_peers.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
file(GLOB fetched_entt CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/build/entt/include)
if(fetched_entt)
    set_property(SOURCE world/calls_peers.cpp world/update_peers.cpp APPEND PROPERTY COMPILE_OPTIONS -isystem${fetched_entt})
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
target_sources(pipit_bench PRIVATE gles/immediate.cpp)
target_link_libraries(pipit_bench PRIVATE OpenGL::OpenGL)

find_library(PIPIT_SQUISH squish REQUIRED) # Its pkg-config file names a folder that does not exist.
find_path(PIPIT_ETC1_INCLUDE ETC1/etc1.h PATH_SUFFIXES android REQUIRED)
find_library(PIPIT_ETC1 ETC1 PATH_SUFFIXES android REQUIRED)
target_sources(pipit_bench PRIVATE textures.cpp)
set_property(SOURCE textures.cpp PROPERTY COMPILE_OPTIONS -isystem${PIPIT_ETC1_INCLUDE})
target_link_libraries(pipit_bench PRIVATE ${PIPIT_SQUISH} ${PIPIT_ETC1})

pkg_check_modules(PIPIT_VQSORT REQUIRED IMPORTED_TARGET libhwy-contrib)
target_sources(pipit_bench PRIVATE gles/meshes.cpp queue_sort.cpp)
target_link_libraries(pipit_bench PRIVATE PkgConfig::PIPIT_VQSORT)

target_sources(pipit_bench PRIVATE match.cpp)
target_link_libraries(pipit_bench PRIVATE pipit_link)

# The game in features/ borrows its assets, so it is put together here.
set(game ${CMAKE_CURRENT_BINARY_DIR}/features)
set(samples ${PROJECT_SOURCE_DIR}/samples)
set(data ${PROJECT_SOURCE_DIR}/../shared/data)
if(DEFINED ENV{PIPIT_TEST_DATA})
    set(data $ENV{PIPIT_TEST_DATA})
endif()
file(GLOB borrowed ${samples}/gallery/assets/* ${samples}/platformer/assets/art ${samples}/platformer/assets/maps
    ${samples}/platformer/assets/fr.po ${samples}/racer/assets/car.glb
    ${samples}/paddle/assets/music.synth ${data}/gltf/Fox.glb ${data}/ogg/walking.ogg)
file(COPY ${borrowed} DESTINATION ${game}/assets NO_SOURCE_PERMISSIONS)
configure_file(${samples}/legacy/assets/wood.paa ${game}/assets/wood.bytes COPYONLY)
foreach(part game.toml src)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/features/${part} ${game}/${part} SYMBOLIC)
endforeach()
target_sources(pipit_bench PRIVATE feature_peers.cpp features.cpp)
find_package(PNG REQUIRED)
target_link_libraries(pipit_bench PRIVATE PNG::PNG)
set_property(SOURCE features.cpp PROPERTY COMPILE_DEFINITIONS PIPIT_FEATURES_GAME="${game}")
# The `pipit` command compiles that game. This holds it to the project's warnings and lint.
add_library(bench_features OBJECT features/src/flat.cpp features/src/game.cpp features/src/solid.cpp features/src/unseen.cpp)
target_link_libraries(bench_features PRIVATE pipit_kit)
target_compile_options(bench_features PRIVATE -O0)

# Each benchmark is optimised alone, so that adding one does not move another's time.
get_target_property(sources pipit_bench SOURCES)
pipit_compile_alone(${sources})
