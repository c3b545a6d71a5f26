pipit_test(storage
    SOURCES crash_test.cpp save_file_test.cpp save_store_test.cpp
    LIBRARIES pipit_storage pipit_platform_common pipit_posix_disk pipit_test_data)
# The crash tests stand between the real disk's code and these calls.
target_link_options(storage_test PRIVATE LINKER:--wrap=write,--wrap=fsync,--wrap=renameat)

pipit_test(saves THREADED SOURCES game_test.cpp LIBRARIES pipit_test_rig pipit_posix_disk pipit_test_allocations)
