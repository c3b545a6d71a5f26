pipit_test(formats SOURCES font_test.cpp pack_image_test.cpp pack_test.cpp png_test.cpp LIBRARIES pipit_formats)
pipit_test(sound_formats ARITHMETIC SOURCES sound_test.cpp LIBRARIES pipit_sound_formats)
add_subdirectory(texture)
