pipit_runtime_library(pipit_storage save_file.cpp save_store.cpp save_table.cpp save_view.cpp)
target_link_libraries(pipit_storage PUBLIC pipit_abi)
pipit_optimize_for_size(save_file.cpp save_store.cpp)
pipit_balance_size(save_table.cpp save_view.cpp)
