add_subdirectory(assets)
add_subdirectory(audio)
add_subdirectory(loading)
add_subdirectory(match)
add_subdirectory(services)
add_subdirectory(storage)
add_subdirectory(uploads)
add_library(pipit_test_rig STATIC rig.cpp)
pipit_compile_as_test(pipit_test_rig)
target_link_libraries(pipit_test_rig
    PUBLIC pipit_engine pipit_host pipit_kit pipit_platform_common pipit_soft pipit_test_data GTest::gmock)

pipit_test(engine
    SOURCES engine_test.cpp gestures_test.cpp input_test.cpp layout_test.cpp replay_test.cpp resume_test.cpp
            snapshot_test.cpp timestep_test.cpp verifier_test.cpp
    LIBRARIES pipit_test_rig pipit_posix_disk pipit_test_allocations)

if(PIPIT_DESKTOP)
    pipit_test(graphics SOURCES graphics_test.cpp LIBRARIES pipit_test_rig pipit_egl pipit_gles)
endif()
