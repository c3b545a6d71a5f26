# WebAssembly, with Clang and wasi-libc. src/platform/web/ has the JavaScript that stands in for a system.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(PIPIT_WEB ON)
include(${CMAKE_CURRENT_LIST_DIR}/llvm.cmake)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_INCLUDE_PATH /usr/local/include /usr/include) # For the header-only libraries.
# Every browser with SIMD has the other two. This libc++ cannot throw. Optimising at link time drops what a
# game does not use, and the thin kind can be cached.
set(CMAKE_CXX_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -fno-exceptions -flto=thin")
# With the stack first, its overflow traps and corrupts nothing.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first,-z,stack-size=1048576,--max-memory=2147483648")
