# How Pipit's own targets are compiled.

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT PIPIT_WEB)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Every translation unit needs these, a game's too, for the same bits on every CPU.
set(PIPIT_DETERMINISM_FLAGS -ffp-contract=off -fsigned-char -fno-math-errno)

# `Archive` notes its callers' files, and a game's players should not be told where Pipit was built.
set(PIPIT_NO_PATHS_FLAG -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

set(PIPIT_SANITIZE_FLAGS "")
set(PIPIT_SANITIZED 0)
if(PIPIT_SANITIZE)
    set(PIPIT_SANITIZED 1)
    # The check of virtual calls needs RTTI, which the runtime's classes lack.
    set(PIPIT_SANITIZE_FLAGS -fsanitize=${PIPIT_SANITIZE} -fno-sanitize=vptr -fno-sanitize-recover=all
                             -fno-omit-frame-pointer)
    add_compile_options(${PIPIT_SANITIZE_FLAGS})
    add_link_options(${PIPIT_SANITIZE_FLAGS})
endif()

# Designated initialisers leave fields at their defaults on purpose, and ARMv7's ABI notes concern GCC 6.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Wno-psabi
                    $<$<BOOL:${PIPIT_WARNINGS_AS_ERRORS}>:-Werror>)

# An upgraded package's headers are dated before the build, so Clang would refuse what Ninja sees no cause to redo.
add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

# A library that ships in games: no exceptions, no RTTI, and unused functions can be dropped.
function(pipit_runtime_library name)
    add_library(${name} STATIC ${ARGN})
    target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections
                           ${PIPIT_NO_PATHS_FLAG})
    target_compile_options(${name} PRIVATE ${PIPIT_LEAST_CPU})
    if(NOT PIPIT_SANITIZED) # Nothing unwinds through it, and debuggers read the debug information instead.
        target_compile_options(${name} PRIVATE -fno-asynchronous-unwind-tables -fno-unwind-tables)
    endif()
    target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    set_property(GLOBAL APPEND PROPERTY PIPIT_RUNTIME_LIBRARIES ${name})
endfunction()

# A library that only the desk's own programs link. No package is offered it.
function(pipit_desk_library name)
    add_library(${name} STATIC ${ARGN})
    target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti $<$<NOT:$<CONFIG:Debug>>:-O1>)
    target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
endfunction()

# For sources of this folder that do nothing for each pixel, sample or sprite, so that a game downloads sooner.
set(PIPIT_SIZE_FLAG -Os CACHE STRING "How the runtime's cold code is optimised")
function(pipit_optimize_for_size)
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:${PIPIT_SIZE_FLAG}>)
endfunction()

# For sources that do a little for each object. Clang's -Oz would stop inlining their arithmetic.
function(pipit_balance_size)
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-Os>)
endfunction()

# For sources that lose too much when a preset builds everything for size.
function(pipit_optimize_for_speed)
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O2>)
endfunction()

# For a source with stb's assertions, which name its header in the build folder. An installed Pipit builds in its
# user's home.
function(pipit_hide_build_folder source)
    set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS -fmacro-prefix-map=${PROJECT_BINARY_DIR}/=)
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/highway.cmake)
pipit_header_library(stb stb_image.h)
