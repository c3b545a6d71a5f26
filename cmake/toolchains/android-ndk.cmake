# Android with the NDK's own compiler and libraries. The preset sets PIPIT_ANDROID_TRIPLE.

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PIPIT_ANDROID_TRIPLE PIPIT_ANDROID_NDK)
include(${CMAKE_CURRENT_LIST_DIR}/android-common.cmake)

if(NOT PIPIT_ANDROID_NDK)
    include(${CMAKE_CURRENT_LIST_DIR}/../find_android.cmake)
    set(PIPIT_ANDROID_NDK "${android_ndk}" CACHE PATH "The NDK's folder" FORCE)
endif()
file(GLOB CMAKE_CXX_COMPILER "${PIPIT_ANDROID_NDK}/toolchains/llvm/prebuilt/*/bin/clang++")
if(NOT CMAKE_CXX_COMPILER)
    message(FATAL_ERROR "No NDK was found. Set ANDROID_NDK_HOME, or use the preset 'android', which needs none.")
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL armv7a)
    string(APPEND CMAKE_CXX_FLAGS_INIT " -mthumb -mfpu=neon-vfpv4")
endif()
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -static-libstdc++")
