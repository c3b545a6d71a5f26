# What stands in for the NDK's libraries.

pipit_runtime_library(pipit_bionic containers.cpp language.cpp threads.cpp)
pipit_optimize_for_size(containers.cpp language.cpp threads.cpp)
# The compiler adds calls to some of these after link-time optimisation has dropped what seemed unused.
set_property(SOURCE language.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-lto)
target_compile_features(pipit_bionic PRIVATE cxx_std_20)
pipit_compile_alone(containers.cpp threads.cpp)

# A stub tells the linker which of the phone's libraries has a symbol. It never leaves this machine.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS imports.txt)
foreach(library c m dl log android EGL)
    file(STRINGS imports.txt lines REGEX "^lib${library}:")
    string(REGEX MATCHALL " [A-Za-z0-9_]+" symbols "${lines}")
    list(TRANSFORM symbols REPLACE " (.+)" ".globl \\1\n\\1:\n")
    string(JOIN "" text ${symbols})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${library}.s)
    file(CONFIGURE OUTPUT ${source} CONTENT "${text}")
    set(stub ${PROJECT_BINARY_DIR}/stubs/lib${library}.so)
    add_custom_command(OUTPUT ${stub} DEPENDS ${source} VERBATIM
                       COMMAND ${CMAKE_CXX_COMPILER} --target=${CMAKE_CXX_COMPILER_TARGET} -fuse-ld=lld -nostdlib -shared
                               -Wl,-soname,lib${library}.so ${source} -o ${stub})
    target_sources(pipit_bionic PRIVATE ${stub})
endforeach()
