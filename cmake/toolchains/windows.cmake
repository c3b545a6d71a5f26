# Clang with the headers and libraries of MinGW-w64, whose own GCC does not align the stack for AVX registers.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_CXX_FLAGS_INIT "-D_WIN32_WINNT=0x0a00")
# With no time stamp, the same sources give the same file.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-fuse-ld=lld -static -pthread -Wl,--icf=safe -Wl,--no-insert-timestamp")
set(CMAKE_MODULE_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
find_program(CMAKE_NM x86_64-w64-mingw32-nm REQUIRED)
find_program(CMAKE_STRIP x86_64-w64-mingw32-strip REQUIRED)
