# Optimising at link time drops what a game does not use. Code compresses better with its repeats in place, and with
# little more inlined than the compiler has inlined already.
string(APPEND CMAKE_CXX_FLAGS_INIT " -flto")
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -fuse-ld=lld -Wl,--icf=safe -Wl,-O2")
foreach(option enable-machine-outliner=never inline-threshold=10)
    string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,-mllvm,-${option}")
endforeach()
if(CMAKE_SYSTEM_PROCESSOR MATCHES ^armv7) # This vectoriser would move a game's floats to NEON, which flushes denormals.
    string(APPEND CMAKE_CXX_FLAGS_INIT " -fno-slp-vectorize")
    string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wl,-mllvm,-vectorize-slp=false")
endif()
