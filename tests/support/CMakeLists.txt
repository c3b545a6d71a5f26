add_library(pipit_test_data INTERFACE)
target_compile_definitions(pipit_test_data INTERFACE PIPIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(pipit_test_allocations OBJECT allocations.cpp)
if(PIPIT_SANITIZE MATCHES thread)
    target_compile_definitions(pipit_test_allocations PRIVATE PIPIT_THREAD_SANITIZER)
endif()
