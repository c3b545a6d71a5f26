if(CMAKE_CROSSCOMPILING)
    # The system's GoogleTest is built for the host, but its package brings the source too.
    find_path(PIPIT_GTEST_SOURCE googletest/src/gtest-all.cc PATHS /usr/src/googletest REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    set(INSTALL_GTEST OFF)
    add_subdirectory(${PIPIT_GTEST_SOURCE} googletest EXCLUDE_FROM_ALL SYSTEM)
else()
    find_package(GTest REQUIRED)
endif()
include(GoogleTest)

# pipit_test(NAME SOURCES file... LIBRARIES target...) builds NAME_test and registers each of its cases.
# With THREADED, `./dev test --threads` also runs it under ThreadSanitizer.
add_custom_target(threaded_tests)
function(pipit_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "THREADED" "" "SOURCES;LIBRARIES")
    add_executable(${name}_test ${arg_SOURCES})
    target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
    # Tests spend their time in the libraries, and unoptimised they compile several times faster.
    target_compile_options(${name}_test PRIVATE -O0)
    if(arg_THREADED)
        add_dependencies(threaded_tests ${name}_test)
        set(label LABELS threads)
    endif()
    gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES TIMEOUT 300 ${label})
endfunction()

add_subdirectory(support)
add_subdirectory(base)
add_subdirectory(formats)
add_subdirectory(kit)
add_subdirectory(engine)
add_subdirectory(render)
add_subdirectory(platform)
if(PIPIT_DESKTOP)
    add_subdirectory(tools)
    add_subdirectory(games)
endif()
