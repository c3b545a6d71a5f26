# What stands in for libstdc++, winpthreads and MinGW's printf in a package whose game needs no more than this has.
# tools/package/bare_library.cpp decides that. It is no runtime library, since every program is offered those.

add_library(pipit_bare STATIC language.cpp threads.cpp unwinding.cpp)
target_include_directories(pipit_bare PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_features(pipit_bare PRIVATE cxx_std_20)
target_compile_options(pipit_bare PRIVATE $<TARGET_PROPERTY:pipit_base,COMPILE_OPTIONS>)
pipit_optimize_for_size(language.cpp threads.cpp mingw_printf.cpp win32_threads.cpp)
# The compiler adds calls to these after link-time optimisation has dropped what seemed unused.
set_property(SOURCE unwinding.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-lto)
if(WIN32)
    target_sources(pipit_bare PRIVATE mingw_printf.cpp win32_threads.cpp x86_features.cpp)
endif()
pipit_compile_alone(language.cpp mingw_printf.cpp threads.cpp win32_threads.cpp x86_features.cpp)
