find_package(Threads REQUIRED)

add_subdirectory(egl)

pipit_runtime_library(pipit_platform_common
    common/device_model.cpp common/executor.cpp common/files.cpp common/picture.cpp common/program.cpp common/run.cpp
    common/package.cpp common/script_player.cpp common/speaker.cpp)
target_link_libraries(pipit_platform_common PUBLIC pipit_abi Threads::Threads PRIVATE pipit_egl pipit_stb)

pipit_runtime_library(pipit_platform_sim sim/main.cpp)
target_link_libraries(pipit_platform_sim PUBLIC pipit_platform_common)

if(PIPIT_DESKTOP)
    pipit_runtime_library(pipit_platform_posix posix/library.cpp)
    target_link_libraries(pipit_platform_posix PUBLIC pipit_abi PRIVATE ${CMAKE_DL_LIBS})

    find_package(SDL2 2.0.22 REQUIRED)
    pipit_runtime_library(pipit_platform_sdl
        sdl/events.cpp sdl/gl_context.cpp sdl/main.cpp sdl/sound_device.cpp sdl/window.cpp)
    target_link_libraries(pipit_platform_sdl PUBLIC pipit_platform_common PRIVATE SDL2::SDL2)
endif()
