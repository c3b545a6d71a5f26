# The standard headers are half of what it takes to compile the runtime, so its portable part shares them precompiled.
# That holds for one level of optimisation only, and CMake's own way has one for a whole target.

# Sets OUT to the header that is precompiled for LEVEL, a flag such as -Os or nothing.
function(pipit_standard_headers out level)
    set(name pipit_standard${level})
    if(NOT TARGET ${name})
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
        add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
        target_compile_features(${name} PRIVATE cxx_std_20)
        target_compile_options(${name} PRIVATE $<TARGET_PROPERTY:pipit_base,COMPILE_OPTIONS>
                               $<$<NOT:$<CONFIG:Debug>>:${level}>)
        target_precompile_headers(${name} PRIVATE <algorithm> <array> <bit> <cstring> <memory> <optional> <span> <string>
                                  <utility> <vector>)
    endif()
    set(${out} ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/cmake_pch.hxx PARENT_SCOPE)
endfunction()

# Takes the portable libraries. Those of the platforms configure system headers.
function(pipit_precompile_runtime)
    get_property(several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
    if(several_configurations OR CMAKE_DISABLE_PRECOMPILE_HEADERS OR APPLE)
        return()
    endif()
    foreach(library ${ARGN})
        get_target_property(options ${library} COMPILE_OPTIONS)
        if(options MATCHES -march) # The headers were compiled for other instructions.
            continue()
        endif()
        get_target_property(folder ${library} SOURCE_DIR)
        get_target_property(sources ${library} SOURCES)
        list(FILTER sources INCLUDE REGEX "\\.cpp$")
        foreach(source ${sources})
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
            set(in_library SOURCE ${source} TARGET_DIRECTORY ${library})
            get_property(own ${in_library} PROPERTY COMPILE_OPTIONS)
            string(REGEX MATCHALL "-O[0-3sz]" levels "${options};${own}")
            set(level "")
            list(POP_BACK levels level)
            pipit_standard_headers(header "${level}")
            string(REPLACE <PCH_HEADER> ${header} flags "${CMAKE_CXX_COMPILE_OPTIONS_USE_PCH}")
            string(REPLACE <PCH_FILE> ${header}${CMAKE_PCH_EXTENSION} flags "${flags}")
            set_property(${in_library} APPEND PROPERTY COMPILE_OPTIONS ${flags})
            set_property(${in_library} APPEND PROPERTY OBJECT_DEPENDS ${header}${CMAKE_PCH_EXTENSION})
            add_dependencies(${library} pipit_standard${level})
        endforeach()
    endforeach()
endfunction()
