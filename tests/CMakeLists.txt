if(CMAKE_CROSSCOMPILING)
    # The system's GoogleTest is built for the host, but its package brings the source too.
    find_path(PIPIT_GTEST_SOURCE googletest/src/gtest-all.cc PATHS /usr/src/googletest REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    set(INSTALL_GTEST OFF)
    add_subdirectory(${PIPIT_GTEST_SOURCE} googletest EXCLUDE_FROM_ALL SYSTEM)
else()
    find_package(GTest REQUIRED)
endif()
include(GoogleTest)

# GoogleTest's headers and Pipit's take longer to compile than most tests do, so every test shares them precompiled.
file(CONFIGURE OUTPUT test_headers.cpp CONTENT "")
add_executable(test_headers ${CMAKE_CURRENT_BINARY_DIR}/test_headers.cpp)
target_link_libraries(test_headers PRIVATE pipit_base GTest::gmock GTest::gtest_main)
target_compile_options(test_headers PRIVATE -O0)
target_precompile_headers(test_headers PRIVATE
    <gmock/gmock.h> <chrono> <cmath> <deque> <filesystem> <fstream> <span> <thread>
    <pipit/pipit.hpp> <engine/engine.hpp> <platform/common/run.hpp>)
if(PIPIT_DESKTOP)
    target_include_directories(test_headers PRIVATE ${PROJECT_SOURCE_DIR}/tools)
    target_precompile_headers(test_headers PRIVATE <project/project.hpp> <support/failure.hpp> <support/system.hpp>)
endif()
# Some tests get this from a library. All must agree on it, to share those headers.
add_compile_definitions(_FILE_OFFSET_BITS=64)

# Tests spend their time in the libraries, and unoptimised they compile several times faster.
function(pipit_compile_as_test target)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/tests)
    target_compile_options(${target} PRIVATE -O0 ${CMAKE_CXX_COMPILE_OPTIONS_PIE}) # As the shared headers were.
    # With some libraries' definitions, GCC reads the plain headers instead.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-error=invalid-pch>)
    target_link_libraries(${target} PRIVATE pipit_base)
    target_include_directories(${target} PRIVATE $<TARGET_PROPERTY:test_headers,INCLUDE_DIRECTORIES>)
    target_precompile_headers(${target} REUSE_FROM test_headers)
endfunction()

# pipit_test(NAME SOURCES file... LIBRARIES target...) builds NAME_test and registers each of its cases.
# With THREADED, `./dev test --threads` also runs it under ThreadSanitizer.
# With TARGETS, it needs another machine's toolchain, and only `./dev test --targets` runs it.
# With ARITHMETIC, its results rest on the CPU, so that runs it on ARM64 as well as on ARMv7.
add_custom_target(arithmetic_tests)
add_custom_target(threaded_tests)
add_custom_target(targets_tests)
function(pipit_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "ARITHMETIC;THREADED;TARGETS" "" "SOURCES;LIBRARIES")
    add_executable(${name}_test ${arg_SOURCES})
    target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
    pipit_compile_as_test(${name}_test)
    if(arg_ARITHMETIC)
        add_dependencies(arithmetic_tests ${name}_test)
        set(label LABELS arithmetic)
    endif()
    if(arg_THREADED)
        add_dependencies(threaded_tests ${name}_test)
        set(label LABELS threads)
    endif()
    set(timeout 300)
    if(arg_TARGETS)
        add_dependencies(targets_tests ${name}_test pipit)
        set(label LABELS targets)
        set(timeout 1200)
    endif()
    if(CMAKE_CROSSCOMPILING) # An emulator takes longer to start than most cases take to run.
        add_test(NAME ${name} COMMAND ${name}_test)
        set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ${label})
    else()
        gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                             PROPERTIES TIMEOUT ${timeout} ${label})
    endif()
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
    add_subdirectory(reload)
    add_subdirectory(reports)
    add_subdirectory(content)
    add_subdirectory(games)
    add_subdirectory(scenario)
    add_subdirectory(fuzz)
    add_subdirectory(docs)
    if(NOT PIPIT_SANITIZED)
        add_subdirectory(targets)
    endif()
endif()
