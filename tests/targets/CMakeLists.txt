# Each of these drives the `pipit` command, which builds the runtime for a target when it first needs it.
pipit_test(android_package TARGETS SOURCES android_package_test.cpp LIBRARIES pipit_tools pipit_test_data)
pipit_test(targets TARGETS SOURCES install_test.cpp targets_test.cpp LIBRARIES pipit_tools pipit_test_data)
target_compile_definitions(targets_test PRIVATE PIPIT_GAME_CACHE="${PROJECT_BINARY_DIR}/tests/games/cache"
                           PIPIT_BINARY_DIR="${PROJECT_BINARY_DIR}")

add_subdirectory(web)
