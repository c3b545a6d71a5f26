# Android on ARM64 without the NDK: Debian's Clang, libc++'s headers, and musl's in place of bionic's.
# src/platform/bionic has the libraries that go with them.

set(PIPIT_ANDROID_TRIPLE aarch64-linux-android)
include(${CMAKE_CURRENT_LIST_DIR}/android-common.cmake)
set(PIPIT_WITHOUT_NDK TRUE)
include(${CMAKE_CURRENT_LIST_DIR}/llvm.cmake)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

cmake_path(SET bionic NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../src/platform/bionic)
cmake_host_system_information(RESULT host QUERY OS_PLATFORM)
# There is no unwinder and no locale library. Outline atomics would need the compiler's own library for Android.
string(APPEND CMAKE_CXX_FLAGS_INIT " -nostdlibinc -fno-exceptions -fno-rtti -fno-unwind-tables -fno-asynchronous-unwind-tables \
-mno-outline-atomics -D_LIBCPP_HAS_MUSL_LIBC -D_LIBCPP_HAS_NO_LOCALIZATION -D__errno_location=__errno")
foreach(folder /usr/lib/llvm-19/include/c++/v1 ${bionic}/include /usr/include/${host}-linux-musl /usr/include/android
               /usr/include/android/nativehelper ${bionic}/../android/stand_in)
    if(NOT IS_DIRECTORY "${folder}")
        message(FATAL_ERROR "The headers in ${folder} are not installed.")
    endif()
    string(APPEND CMAKE_CXX_FLAGS_INIT " -isystem \"${folder}\"")
endforeach()

# GCC's library has the arithmetic of long double and of 128-bit integers.
find_path(PIPIT_LIBGCC libgcc.a REQUIRED NO_DEFAULT_PATH
          PATHS /usr/lib/gcc-cross/aarch64-linux-gnu/12 /usr/lib/gcc/aarch64-linux-gnu/12)
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -nostdlib -Qunused-arguments \"-L${CMAKE_BINARY_DIR}/stubs\" -lc -lm -ldl \
-llog -L${PIPIT_LIBGCC} -lgcc")

# Code compresses better with its instructions in their plain order.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,-mllvm,-enable-misched=false -Wl,-mllvm,-enable-post-misched=false")
