pipit_runtime_library(pipit_base format.cpp geometry3.cpp hash.cpp optional_parts.cpp log.cpp math.cpp)
target_include_directories(pipit_base PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(pipit_base PUBLIC cxx_std_20)
target_compile_options(pipit_base PUBLIC ${PIPIT_DETERMINISM_FLAGS})

add_library(pipit_abi INTERFACE)
target_link_libraries(pipit_abi INTERFACE pipit_base)
pipit_compile_alone(optional_parts.cpp)
