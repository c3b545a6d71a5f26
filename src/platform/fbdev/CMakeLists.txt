pipit_runtime_library(pipit_platform_fbdev
    alsa.cpp display.cpp folder.cpp input_device.cpp inputs.cpp kernel.cpp main.cpp play.cpp services.cpp signals.cpp)
target_link_libraries(pipit_platform_fbdev PUBLIC pipit_platform_common pipit_posix_loading PRIVATE ${CMAKE_DL_LIBS})
target_link_libraries(pipit_platform_fbdev PRIVATE pipit_linux_uplink)
pipit_optimize_for_size(alsa.cpp folder.cpp input_device.cpp inputs.cpp kernel.cpp main.cpp play.cpp services.cpp signals.cpp)
pipit_compile_alone(play.cpp)

if(NOT PIPIT_DESKTOP)
    # A handheld may have no C++ library, and an old C library, which has threads and dlopen in files of their own.
    set(link -pthread -static-libstdc++ -static-libgcc -Wl,--push-state,--no-as-needed -l:libpthread.so.0 -l:libdl.so.2
             -Wl,--pop-state)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm)")
        pipit_runtime_library(pipit_old_glibc old_glibc.cpp)
        target_compile_options(pipit_old_glibc PRIVATE -fno-lto) # The optimiser cannot see into its assembly.
        target_compile_features(pipit_old_glibc PRIVATE cxx_std_20)
    endif()
    if(PIPIT_HANDHELD)
        set(bare_script ${PROJECT_SOURCE_DIR}/src/platform/bare/no_unwinding.ld)
        # At a fixed address, a program needs no table of relocations.
        # A game's debug information would give every function an unwinding table, which stripping leaves.
        set(packages -no-pie SIM pipit_platform_sim -Wl,--no-fat-lto-objects COMPILE -g0 DEPENDS pipit_bare
                     VALUES bare_library=${PROJECT_BINARY_DIR}/lib/libpipit_bare.a|-T|${bare_script} no_transcoder=1)
    endif()
    pipit_sdk(PLATFORM pipit_platform_fbdev ${packages} LINK ${link})
else() # Only for the lint.
    add_library(pipit_old_glibc OBJECT EXCLUDE_FROM_ALL old_glibc.cpp)
endif()
