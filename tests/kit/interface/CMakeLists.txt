pipit_test(interface
    SOURCES controls_test.cpp menu_test.cpp player.cpp
    LIBRARIES pipit_test_rig pipit_tools pipit_test_allocations)
