pipit_runtime_library(pipit_soft
    glyph_cache.cpp
    kernels.cpp
    module.cpp
    renderer.cpp
    scene_builder.cpp
    sprite_placement.cpp
    texture.cpp
    texture_cache.cpp
)
target_link_libraries(pipit_soft PUBLIC pipit_abi pipit_formats PRIVATE pipit_hwy)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # SSE4 is the least that the renderer runs on. Highway would otherwise also demand AES for it.
    target_compile_options(pipit_soft PRIVATE -march=x86-64-v2)
    target_compile_definitions(pipit_soft PRIVATE HWY_DISABLE_PCLMUL_AES)
else()
    target_compile_definitions(pipit_soft PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()
