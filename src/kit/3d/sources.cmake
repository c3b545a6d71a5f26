target_sources(pipit_kit PRIVATE 3d/mesh.cpp 3d/scene_recording.cpp)
target_sources(pipit_kit PRIVATE 3d/radix_sort.cpp 3d/scene.cpp 3d/scene_order.cpp 3d/scene_queue.cpp)
target_sources(pipit_kit_kernels PRIVATE 3d/cull_kernels.cpp)

# What games build on a scene.
set(scene_parts_cold 3d/cameras.cpp 3d/mesh_builder.cpp 3d/model_merge.cpp)
set(scene_parts_warm
    3d/animation.cpp 3d/effects.cpp 3d/hierarchy.cpp 3d/mesh_levels.cpp 3d/model.cpp 3d/particles.cpp 3d/sky.cpp)
target_sources(pipit_kit PRIVATE ${scene_parts_cold} ${scene_parts_warm} 3d/mesh_collider.cpp 3d/skinning.cpp)
pipit_optimize_for_size(${scene_parts_cold})
pipit_balance_size(${scene_parts_warm})
target_sources(pipit_kit PRIVATE 3d/terrain.cpp 3d/terrain_painter.cpp)
