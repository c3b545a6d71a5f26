# Headers are over half of what it takes to compile the runtime, so its libraries share the usual ones precompiled. That
# holds for one kind of optimisation only, and CMake's own way has one for a whole target.

# Sets OUT to the header that is precompiled for LEVEL, a flag such as -Os or nothing.
function(pipit_shared_headers out level)
    set(name pipit_headers${level})
    if(NOT TARGET ${name})
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
        add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
        target_compile_features(${name} PRIVATE cxx_std_20)
        target_compile_options(${name} PRIVATE $<TARGET_PROPERTY:pipit_base,COMPILE_OPTIONS>
                               $<$<NOT:$<CONFIG:Debug>>:${level}>)
        target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
        target_precompile_headers(${name} PRIVATE
            <algorithm> <array> <atomic> <bit> <cstring> <memory> <optional> <span> <string> <utility> <vector>
            <pipit/abi/assets.hpp> <pipit/abi/audio.hpp> <pipit/abi/draw.hpp> <pipit/abi/input.hpp>
            <pipit/abi/renderer.hpp> <pipit/base/archive.hpp> <pipit/base/format.hpp> <pipit/base/result.hpp>)
        if(NOT PIPIT_WEB)
            target_precompile_headers(${name} PRIVATE <chrono> <condition_variable> <mutex> <thread>)
        endif()
        if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
            target_precompile_headers(${name} PRIVATE <immintrin.h>)
        endif()
    endif()
    set(${out} ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx PARENT_SCOPE)
endfunction()

function(pipit_precompile_library library)
    string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" flags_of_build)
    get_target_property(options ${library} COMPILE_OPTIONS)
    get_target_property(folder ${library} SOURCE_DIR)
    get_target_property(sources ${library} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source ${sources})
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
        set(in_library SOURCE ${source} TARGET_DIRECTORY ${library})
        get_property(own ${in_library} PROPERTY COMPILE_OPTIONS)
        string(REGEX MATCHALL "-O[0-3sz]" levels "${${flags_of_build}};${options};${own}")
        set(level "")
        list(POP_BACK levels level)
        string(REPLACE -Oz -Os level "${level}") # Headers cannot tell them apart.
        pipit_shared_headers(header "${level}")
        string(REPLACE <PCH_HEADER> ${header} flags "${CMAKE_CXX_COMPILE_OPTIONS_USE_PCH}")
        string(REPLACE <PCH_FILE> ${header}${CMAKE_PCH_EXTENSION} flags "${flags}")
        set_property(${in_library} APPEND PROPERTY COMPILE_OPTIONS ${flags})
        set_property(${in_library} APPEND PROPERTY OBJECT_DEPENDS ${header}${CMAKE_PCH_EXTENSION})
        add_dependencies(${library} pipit_headers${level})
    endforeach()
endfunction()

function(pipit_precompile_runtime)
    get_property(several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(several_configurations OR CMAKE_DISABLE_PRECOMPILE_HEADERS OR APPLE)
        return()
    endif()
    get_property(libraries GLOBAL PROPERTY PIPIT_RUNTIME_LIBRARIES)
    foreach(library ${libraries} pipit_kit_kernels)
        get_target_property(linked ${library} LINK_LIBRARIES)
        # These configure the system's headers, or stand in for its libraries.
        if(NOT "${library};${linked}" MATCHES "pipit_(posix_|bionic|old_glibc|lean_library)")
            pipit_precompile_library(${library})
        endif()
    endforeach()
endfunction()
