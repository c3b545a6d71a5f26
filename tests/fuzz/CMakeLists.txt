# pipit_fuzz(NAME SOURCES file... LIBRARIES target...) is for sources that define LLVMFuzzerTestOneInput, and
# `std::vector<std::vector<uint8_t>> fuzz_seeds()`, which gives sound inputs to start from.
#
# `./dev fuzz NAME` runs it under libFuzzer, ASan and UBSan. The host suite only runs each seed and some damaged copies.
function(pipit_fuzz name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name}_fuzz ${arg_SOURCES})
    target_link_libraries(${name}_fuzz PRIVATE ${arg_LIBRARIES} pipit_fuzz_driver GTest::gmock)
    pipit_compile_as_test(${name}_fuzz)
    add_test(NAME fuzz.${name} COMMAND ${name}_fuzz)
endfunction()

if(PIPIT_SANITIZE MATCHES fuzzer)
    add_library(pipit_fuzz_driver OBJECT seed_writer.cpp)
    target_link_options(pipit_fuzz_driver INTERFACE -fsanitize=fuzzer)
else()
    add_library(pipit_fuzz_driver OBJECT smoke.cpp)
    add_library(pipit_fuzz_seed_writer OBJECT EXCLUDE_FROM_ALL seed_writer.cpp) # for the linter
    target_link_libraries(pipit_fuzz_seed_writer PRIVATE pipit_base)
endif()
target_link_libraries(pipit_fuzz_driver PRIVATE pipit_base)

foreach(reader recording snapshot)
    pipit_fuzz(${reader} SOURCES ${reader}_fuzz.cpp
               LIBRARIES pipit_engine pipit_host pipit_kit pipit_platform_common pipit_soft pipit_test_data)
endforeach()

foreach(kind dds ktx paa)
    pipit_fuzz(${kind} SOURCES texture_fuzz.cpp LIBRARIES pipit_texture_formats)
    target_compile_definitions(${kind}_fuzz PRIVATE PIPIT_SEEDS=sound_${kind}_files)
endforeach()
pipit_fuzz(script SOURCES script_fuzz.cpp LIBRARIES pipit_tools)
pipit_fuzz(gltf SOURCES gltf_fuzz.cpp LIBRARIES pipit_tools pipit_assets pipit_kit)
pipit_fuzz(report SOURCES report_fuzz.cpp LIBRARIES pipit_tools)
pipit_fuzz(packet SOURCES packet_fuzz.cpp LIBRARIES pipit_link)
pipit_fuzz(match SOURCES match_fuzz.cpp LIBRARIES pipit_test_table)
pipit_fuzz(queue SOURCES queue_fuzz.cpp LIBRARIES pipit_uploads pipit_engine pipit_platform_common)
