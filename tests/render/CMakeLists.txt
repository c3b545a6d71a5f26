# Optimised, unlike the tests themselves, because they work pixel by pixel.
add_library(pipit_test_scenes STATIC random_scene.cpp)
target_include_directories(pipit_test_scenes PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(pipit_test_scenes PUBLIC pipit_formats)

add_subdirectory(soft)
if(PIPIT_DESKTOP)
    add_subdirectory(gles)
endif()
