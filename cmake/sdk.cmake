# How the `pipit` command compiles and links a game against this build. It reads sdk.txt, which has a line
# `key=word;word...` for each field of tools/support/sdk.hpp.

# pipit_sdk(PLATFORM library ...), in the folder of the platform that this build's packages use.
#   PLATFORM       the library with the entry point, then flags and system libraries that only it needs
#   SIM            the same for headless runs; by default, pipit_platform_sim
#   COMPILE        more flags for a game's sources
#   LINK           flags and system libraries for every program
#   MODULE         flags that link a game as a shared library, where that can be done
#   DEPENDS        other targets that the tool needs built
#   VALUES         more lines, for the target's packager; `|` stands between a line's words
function(pipit_sdk)
    set_property(GLOBAL PROPERTY PIPIT_SDK ${ARGV})
endfunction()

# Sets OUT to the options with which a game's own CMake project compiles as this one does.
function(pipit_cmake_options out)
    string(REGEX REPLACE "clang\\+\\+([^/]*)$" "clang\\1" c_compiler ${CMAKE_CXX_COMPILER})
    string(REGEX REPLACE "([/-])[gc]\\+\\+([^/]*)$" "\\1gcc\\2" c_compiler ${c_compiler})
    set(options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_C_COMPILER=${c_compiler} -DCMAKE_AR=${CMAKE_AR}
                -DCMAKE_RANLIB=${CMAKE_RANLIB})
    string(REGEX REPLACE "-isystem ?[^ ]*c\\+\\+[^ ]*" "" c_flags "${CMAKE_CXX_FLAGS}")
    list(APPEND options "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_CXX_COMPILE_OPTIONS_PIC} -ffp-contract=off"
                        "-DCMAKE_C_FLAGS=${c_flags} ${CMAKE_CXX_COMPILE_OPTIONS_PIC} -ffp-contract=off")
    if(CMAKE_CROSSCOMPILING) # It only compiles, so it need not know the system. It must not find this one's libraries.
        list(APPEND options -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_SYSTEM_PROCESSOR=${CMAKE_SYSTEM_PROCESSOR}
             -DCMAKE_CXX_COMPILER_TARGET=${CMAKE_CXX_COMPILER_TARGET} -DCMAKE_SYSROOT=${CMAKE_SYSROOT}
             -DCMAKE_C_COMPILER_TARGET=${CMAKE_CXX_COMPILER_TARGET} -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
             -DCMAKE_FIND_ROOT_PATH=${PROJECT_BINARY_DIR}/cmake -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
             -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY)
    endif()
    set(${out} ${options} PARENT_SCOPE)
endfunction()

# Serves find_package(Pipit) from this build's cmake/ folder, and a project that includes this one.
function(pipit_write_cmake_package kit)
    set(folder ${PROJECT_BINARY_DIR}/cmake)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/package/PipitConfig.cmake.in ${folder}/PipitConfig.cmake @ONLY)
    file(CONFIGURE OUTPUT ${folder}/CMakeLists.txt CONTENT "include(PipitConfig.cmake)\n")
    include(CMakePackageConfigHelpers)
    write_basic_package_version_file(${folder}/PipitConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
    include(${PROJECT_SOURCE_DIR}/cmake/package/game.cmake)
    pipit_define_kit(${PROJECT_BINARY_DIR}/bin/pipit "${kit}")
endfunction()

# Call it once every runtime library is defined.
function(pipit_write_sdk)
    get_property(arguments GLOBAL PROPERTY PIPIT_SDK)
    cmake_parse_arguments(arg "" "" "PLATFORM;SIM;COMPILE;LINK;MODULE;DEPENDS;VALUES" ${arguments})
    if(NOT arg_SIM)
        set(arg_SIM pipit_platform_sim)
    endif()

    separate_arguments(compiler NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
    list(PREPEND compiler ${CMAKE_CXX_COMPILER})
    if(CMAKE_CXX_COMPILER_TARGET)
        list(APPEND compiler --target=${CMAKE_CXX_COMPILER_TARGET})
    endif()
    if(CMAKE_SYSROOT)
        list(APPEND compiler --sysroot=${CMAKE_SYSROOT})
    endif()

    set(kit ${CMAKE_CXX_COMPILE_OPTIONS_PIC} -fvisibility=hidden -fvisibility-inlines-hidden -ffunction-sections
            -fdata-sections ${PIPIT_DETERMINISM_FLAGS} ${PIPIT_SANITIZE_FLAGS} ${PIPIT_NO_PATHS_FLAG}
            -I${PROJECT_SOURCE_DIR}/include ${arg_COMPILE})
    set(compile ${compiler} -std=c++20 -O2 -g1 -Wall ${kit})
    if(CMAKE_CXX_COMPILER_ID MATCHES Clang) # The tool compares contents, so Clang need not compare times.
        set(precompile -fpch-instantiate-templates -Xclang -fno-pch-timestamp
                       -x c++-header ${PROJECT_SOURCE_DIR}/include/pipit/pipit.hpp)
    endif()
    separate_arguments(link NATIVE_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
    list(PREPEND link ${compiler})
    list(APPEND link ${PIPIT_SANITIZE_FLAGS} -Wl,--gc-sections)

    # The linker takes only what is used, and from the first library that has it, so every one is offered.
    get_property(runtime GLOBAL PROPERTY PIPIT_RUNTIME_LIBRARIES)
    set(libraries ${runtime})
    if(NOT link MATCHES "-fuse-ld=lld" AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES wasm)
        set(libraries -Wl,--start-group ${libraries} -Wl,--end-group)
    endif()
    set(linked_host pipit_host_linked)
    if(TARGET pipit_host_shared)
        set(shared_host pipit_host_shared)
        set(modules pipit_engine_module pipit_gles_module pipit_soft_module)
    endif()
    set(platform ${arg_PLATFORM})
    set(sim ${arg_SIM})
    set(program ${arg_LINK})
    set(module ${arg_MODULE})
    set(nm ${CMAKE_NM})
    set(strip ${CMAKE_STRIP})
    set(emulator ${CMAKE_CROSSCOMPILING_EMULATOR})
    pipit_cmake_options(cmake)

    set(text "")
    foreach(key compile precompile link libraries linked_host shared_host modules platform sim program module nm strip
                emulator kit cmake)
        set(words "")
        foreach(word ${${key}})
            if(word MATCHES "^pipit_" AND TARGET ${word})
                set(word "{build}/lib/$<TARGET_FILE_NAME:${word}>")
            endif()
            list(APPEND words "${word}")
        endforeach()
        string(APPEND text "${key}=${words}\n")
    endforeach()
    foreach(line ${arg_VALUES})
        string(REPLACE "|" ";" line "${line}")
        string(APPEND text "${line}\n")
    endforeach()
    # An installation has the same files somewhere else.
    string(REPLACE "${PROJECT_BINARY_DIR}/" "{build}/" text "${text}")
    string(REPLACE "${PROJECT_SOURCE_DIR}/" "{source}/" text "${text}")
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/sdk.txt CONTENT "${text}")
    pipit_write_cmake_package("${kit}")

    add_custom_target(pipit_sdk)
    add_dependencies(pipit_sdk ${runtime} ${modules} ${arg_DEPENDS})
endfunction()
