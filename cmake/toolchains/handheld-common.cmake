# A handheld's packages: Clang, with the headers and libraries of GCC's cross compiler.
set(CMAKE_SYSTEM_NAME Linux)
set(PIPIT_HANDHELD ON)
include(${CMAKE_CURRENT_LIST_DIR}/llvm.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/whole-program.cmake)
# An object also holds machine code, from which the simulator is linked at once.
string(APPEND CMAKE_CXX_FLAGS_INIT " -ffat-lto-objects")
