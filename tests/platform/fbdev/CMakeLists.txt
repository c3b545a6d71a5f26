# The platform has a main too, so the tests' comes first.
pipit_test(fbdev
    SOURCES devices_test.cpp fake_kernel.cpp play_test.cpp
    LIBRARIES GTest::gtest_main pipit_platform_fbdev pipit_host_linked pipit_kit pipit_formats)
if(NOT CMAKE_CROSSCOMPILING)
    target_compile_definitions(fbdev_test PRIVATE PIPIT_NATIVE_HEADERS)
endif()
