pipit_runtime_library(pipit_assets assets.cpp)
target_link_libraries(pipit_assets PUBLIC pipit_abi pipit_formats)
pipit_balance_size(assets.cpp)
