pipit_runtime_library(pipit_egl headless_gl.cpp)
target_link_libraries(pipit_egl PUBLIC pipit_abi PRIVATE ${CMAKE_DL_LIBS})
