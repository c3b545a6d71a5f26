# Its game runs millions of ticks, so it is optimised.
add_library(pipit_test_table STATIC table.cpp)
target_include_directories(pipit_test_table PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(pipit_test_table
    PUBLIC pipit_engine pipit_host pipit_kit pipit_link pipit_platform_common pipit_soft pipit_test_data)

pipit_test(match SOURCES absence_test.cpp play_test.cpp protocol_test.cpp replay_test.cpp room_test.cpp
           LIBRARIES pipit_test_table pipit_test_allocations)
if(PIPIT_SANITIZED OR CMAKE_CROSSCOMPILING) # The hour would take minutes, and run the same code.
    target_compile_definitions(match_test PRIVATE PIPIT_LONG_MATCH=300)
else()
    target_compile_definitions(match_test PRIVATE PIPIT_LONG_MATCH=3600)
endif()
