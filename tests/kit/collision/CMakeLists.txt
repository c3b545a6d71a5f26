pipit_test(collision
    SOURCES movers_test.cpp shapes_test.cpp ../stage.cpp
    LIBRARIES pipit_kit pipit_soft pipit_test_allocations)
