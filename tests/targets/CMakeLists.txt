# The host builds the comparer, and each cross build hands it the samples.
if(PIPIT_DESKTOP)
    add_executable(same_hashes same_hashes.cpp)
    target_link_libraries(same_hashes PRIVATE pipit_tools)
    add_dependencies(same_hashes pipit)
elseif(CMAKE_CROSSCOMPILING)
    set(PIPIT_HOST_BUILD ${PROJECT_SOURCE_DIR}/build/host CACHE PATH "A build for this machine, with its tests")
    foreach(folder samples/paddle samples/gallery tools/template)
        cmake_path(GET folder FILENAME game)
        add_test(NAME targets.${game}
                 COMMAND ${PIPIT_HOST_BUILD}/bin/same_hashes ${PROJECT_SOURCE_DIR}/${folder}
                         ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:sample_${game}>)
        set_tests_properties(targets.${game} PROPERTIES
                             ENVIRONMENT PIPIT_CACHE_DIR=${PIPIT_HOST_BUILD}/tests/games/cache TIMEOUT 600)
    endforeach()
endif()
