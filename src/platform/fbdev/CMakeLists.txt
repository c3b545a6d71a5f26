pipit_runtime_library(pipit_platform_fbdev
    alsa.cpp display.cpp input_device.cpp inputs.cpp kernel.cpp main.cpp play.cpp services.cpp signals.cpp)
target_link_libraries(pipit_platform_fbdev PUBLIC pipit_platform_common pipit_posix_disk PRIVATE ${CMAKE_DL_LIBS})
pipit_optimize_for_size(alsa.cpp input_device.cpp inputs.cpp kernel.cpp main.cpp play.cpp services.cpp signals.cpp)

if(NOT PIPIT_DESKTOP)
    pipit_sdk(PLATFORM pipit_platform_fbdev LINK -pthread -ldl -static-libstdc++ -static-libgcc)
endif()
