pipit_runtime_library(pipit_kit
    assets.cpp audio.cpp canvas.cpp context.cpp game.cpp images.cpp input.cpp overlay.cpp path.cpp recording.cpp
    shapes.cpp surface.cpp text.cpp textures.cpp device_services.cpp saves.cpp tunable.cpp)
target_link_libraries(pipit_kit PUBLIC pipit_abi)
pipit_optimize_for_size(device_services.cpp overlay.cpp saves.cpp)

set(map_cold map/grid.cpp map/level.cpp map/map.cpp map/parts.cpp)
target_sources(pipit_kit PRIVATE ${map_cold} map/painter.cpp map/reader.cpp map/solids.cpp sheet.cpp)
pipit_optimize_for_size(${map_cold})

set(interface_sources
    controls/drag.cpp controls/draw.cpp controls/key_controls.cpp controls/presses.cpp controls/touch_controls.cpp
    controls/touch_mouse.cpp
    text/strings.cpp text/strings_format.cpp
    ui/draw.cpp ui/layout.cpp ui/menu.cpp ui/page.cpp ui/screens.cpp ui/steering.cpp ui/text_field.cpp)
target_sources(pipit_kit PRIVATE ${interface_sources})
pipit_optimize_for_size(${interface_sources})

target_sources(pipit_kit PRIVATE privacy.cpp ui/privacy_screen.cpp)
pipit_optimize_for_size(privacy.cpp ui/privacy_screen.cpp)

set(world_cold
    world/animation.cpp world/behaviours.cpp world/box_tree.cpp world/camera.cpp world/easing.cpp world/object.cpp
    world/particles.cpp world/pool.cpp world/ranking.cpp world/snapshot.cpp world/tween.cpp world/tween_fields.cpp
    world/world.cpp)
target_sources(pipit_kit PRIVATE ${world_cold} world/draw.cpp world/query.cpp world/store.cpp world/walls.cpp)
pipit_balance_size(${world_cold})
target_sources(pipit_kit PRIVATE world/scenes.cpp)
pipit_optimize_for_size(world/scenes.cpp)

# The kit's Highway kernels, which need flags of their own.
add_library(pipit_kit_kernels OBJECT world/kernels.cpp)
target_compile_options(pipit_kit_kernels PRIVATE $<TARGET_PROPERTY:pipit_kit,COMPILE_OPTIONS>)
target_link_libraries(pipit_kit_kernels PRIVATE pipit_abi)
pipit_use_simd(pipit_kit_kernels)
target_sources(pipit_kit PRIVATE $<TARGET_OBJECTS:pipit_kit_kernels>)

set(collision_cold collision/mask.cpp collision/mover.cpp collision/overlay.cpp collision/queries.cpp
    collision/shape.cpp collision/world_masks.cpp collision/world_movers.cpp)
target_sources(pipit_kit PRIVATE ${collision_cold}
    collision/body_index.cpp collision/broad_phase.cpp collision/collider.cpp collision/collisions.cpp
    collision/convex.cpp)
pipit_balance_size(${collision_cold})
target_sources(pipit_kit_kernels PRIVATE collision/mask_kernels.cpp collision/sweep_kernels.cpp)

# Each replaces weak functions, if a game calls it.
pipit_compile_alone(collision/overlay.cpp collision/world_masks.cpp world/tween_fields.cpp)

if(WIN32 OR PIPIT_HANDHELD) # Built for size, they would cost a crowded world a fifth, and a port a tenth.
    pipit_optimize_for_speed(collision/collisions.cpp immediate/arrays.cpp immediate/batches.cpp immediate/lighting.cpp
                             immediate/primitives.cpp)
endif()
if(PIPIT_HANDHELD) # Its CPU is the slowest, and its packages have the room.
    pipit_optimize_for_speed(world/kernels.cpp world/particles.cpp world/store.cpp collision/broad_phase.cpp
                             collision/mask_kernels.cpp collision/sweep_kernels.cpp 3d/cull_kernels.cpp
                             3d/terrain_painter.cpp)
endif()

include(3d/sources.cmake)

target_sources(pipit_kit PRIVATE
    immediate/arrays.cpp immediate/batches.cpp immediate/lighting.cpp immediate/matrices.cpp immediate/primitives.cpp)

target_sources(pipit_kit PRIVATE loading/player_files.cpp loading/textures.cpp)
pipit_optimize_for_size(loading/player_files.cpp loading/textures.cpp)

target_sources(pipit_kit PRIVATE apology.cpp check.cpp)
pipit_optimize_for_size(apology.cpp check.cpp)
pipit_compile_alone(check.cpp) # For Windows, even its weak reference brings in the crash handlers.
target_sources(pipit_kit PRIVATE match.cpp)
pipit_optimize_for_size(match.cpp)

target_sources(pipit_kit PRIVATE ui/lobby.cpp ui/roster.cpp)
pipit_optimize_for_size(ui/lobby.cpp ui/roster.cpp)
