pipit_runtime_library(pipit_soft
    stamp_cache.cpp
    kernels.cpp
    module.cpp
    renderer.cpp
    scene_builder.cpp
    sprite_placement.cpp
    texture.cpp
    texture_cache.cpp
)
target_link_libraries(pipit_soft PUBLIC pipit_abi pipit_formats)
pipit_use_simd(pipit_soft)
