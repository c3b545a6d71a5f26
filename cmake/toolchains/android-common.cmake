# What every Android toolchain has. PIPIT_ANDROID_TRIPLE names the CPU.

set(CMAKE_SYSTEM_NAME Android)
set(CMAKE_SYSTEM_VERSION 1) # Tells CMake to leave the choice of compiler and flags to this file.
set(ANDROID TRUE)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${PIPIT_ANDROID_TRIPLE})
set(CMAKE_CXX_COMPILER_TARGET ${PIPIT_ANDROID_TRIPLE}28)
set(CMAKE_CXX_FLAGS_INIT "-momit-leaf-frame-pointer")

# The build id ties a crash report to its symbols. Play asks for 16 KB pages.
string(JOIN " " CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--no-undefined -Wl,--build-id=sha1 -Wl,--as-needed
       -Wl,-z,max-page-size=16384 -Wl,--pack-dyn-relocs=android+relr -Wl,--use-android-relr-tags -Wl,--hash-style=gnu)
include(${CMAKE_CURRENT_LIST_DIR}/whole-program.cmake)
