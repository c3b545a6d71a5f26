# The tests also build this for the host, where they stand in for the system.

set(sources activity.cpp app.cpp audio_focus.cpp display.cpp errands.cpp folder.cpp input.cpp java.cpp lan.cpp
            services.cpp sound_stream.cpp surface.cpp surroundings.cpp text_entry.cpp tilt.cpp uplink.cpp with_tilt.cpp)
pipit_runtime_library(pipit_platform_android ${sources})
pipit_optimize_for_size(${sources})
pipit_compile_alone(with_tilt.cpp)
target_link_libraries(pipit_platform_android PUBLIC pipit_platform_common pipit_posix_loading)

if(NOT ANDROID OR PIPIT_WITHOUT_NDK)
    pipit_header_library(EGL egl.h)
    pipit_header_library(KHR khrplatform.h)
    target_link_libraries(pipit_platform_android PUBLIC pipit_EGL)
endif()
if(NOT ANDROID)
    find_path(PIPIT_ANDROID_INCLUDE android/native_activity.h PATH_SUFFIXES android REQUIRED)
    target_include_directories(pipit_platform_android SYSTEM PUBLIC
                               ${PIPIT_ANDROID_INCLUDE} ${PIPIT_ANDROID_INCLUDE}/nativehelper stand_in)
    target_compile_definitions(pipit_platform_android PUBLIC __ANDROID_API__=28)
endif()

if(ANDROID)
    pipit_sdk(PLATFORM pipit_platform_android -landroid -llog -lEGL)
endif()
