pipit_test(collision
    SOURCES movers_test.cpp shapes_test.cpp ../stage.cpp
    LIBRARIES pipit_kit pipit_soft pipit_test_allocations)

if(PIPIT_DESKTOP)
    add_test(NAME games.box2d COMMAND pipit test ${PROJECT_SOURCE_DIR}/docs/box2d)
    set_tests_properties(games.box2d PROPERTIES ENVIRONMENT PIPIT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache TIMEOUT 600)
endif()
