pipit_runtime_library(pipit_formats
    font.cpp
    font_writer.cpp
    glyph_raster.cpp
    pack.cpp
    pack_writer.cpp
    png.cpp
)
target_link_libraries(pipit_formats PUBLIC pipit_abi PRIVATE pipit_stb)
