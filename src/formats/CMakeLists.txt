pipit_runtime_library(pipit_formats
    art_sizes.cpp
    font.cpp
    font_writer.cpp
    framebuffer.cpp
    glyph_raster.cpp
    mipmaps.cpp
    pack.cpp
    pack_image.cpp
    pack_writer.cpp
    png.cpp
    shape_placement.cpp
)
target_link_libraries(pipit_formats PUBLIC pipit_abi PRIVATE pipit_stb)
pipit_optimize_for_size(art_sizes.cpp font.cpp pack.cpp)
pipit_compile_alone(png.cpp)

target_sources(pipit_formats PRIVATE report.cpp)
pipit_optimize_for_size(report.cpp)

target_sources(pipit_formats PRIVATE upload_settings.cpp)
pipit_optimize_for_size(upload_settings.cpp)

add_subdirectory(sound)
add_subdirectory(texture)
add_subdirectory(transcode)
