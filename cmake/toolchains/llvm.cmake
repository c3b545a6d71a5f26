# Debian's Clang, with the tools that can read its intermediate code.
set(CMAKE_CXX_COMPILER clang++-19)
foreach(tool AR RANLIB NM STRIP)
    string(TOLOWER llvm-${tool}-19 name)
    find_program(CMAKE_${tool} ${name} REQUIRED)
endforeach()
