if(PIPIT_WEB)
    set(threaded_sources common/no_threads.cpp)
    add_subdirectory(web)
else()
    find_package(Threads REQUIRED)
    set(threaded_sources common/executor.cpp common/watchdog.cpp common/worker.cpp)
    add_subdirectory(egl)
endif()
if(PIPIT_WITHOUT_NDK)
    add_subdirectory(bionic)
endif()

pipit_runtime_library(pipit_platform_common
    common/device_model.cpp common/files.cpp common/picture.cpp common/program.cpp common/run.cpp
    common/package_options.cpp common/speaker.cpp ${threaded_sources}
    common/disk.cpp common/facilities.cpp common/simulated_services.cpp common/storage.cpp
    common/packaged_game.cpp common/run_parts.cpp common/session.cpp)
target_link_libraries(pipit_platform_common PUBLIC pipit_abi $<TARGET_NAME_IF_EXISTS:Threads::Threads>
                      PRIVATE pipit_egl pipit_stb)

set(loading_sources common/listed_folder.cpp common/loading_helper.cpp common/player_folder.cpp common/run_loading.cpp)
target_sources(pipit_platform_common PRIVATE ${loading_sources})
pipit_optimize_for_size(${loading_sources})

add_subdirectory(common/link)
add_subdirectory(udp)
target_link_libraries(pipit_platform_common PUBLIC pipit_udp)
target_sources(pipit_platform_common PRIVATE common/uplink.cpp)
if(NOT PIPIT_WEB)
    target_sources(pipit_platform_common PRIVATE common/threaded_https.cpp)
endif()
pipit_optimize_for_size(common/threaded_https.cpp common/uplink.cpp)

# A `Run` finds the simulator's parts when it is linked, so they are in its library.
set(sim_sources sim/collage.cpp sim/expectations.cpp sim/party.cpp sim/plan_file.cpp sim/screen_text.cpp
                sim/script_director.cpp sim/script_player.cpp)
target_sources(pipit_platform_common PRIVATE ${sim_sources} sim/film.cpp)
pipit_optimize_for_size(${sim_sources})

pipit_runtime_library(pipit_platform_sim sim/main.cpp)
target_link_libraries(pipit_platform_sim PUBLIC pipit_platform_common)

if(WIN32 OR PIPIT_HANDHELD) # Their programs hold the C++ library.
    pipit_runtime_library(pipit_lean_library common/lean_library.cpp)
    # Only that library calls these, and the optimiser cannot see it do so.
    target_compile_options(pipit_lean_library PRIVATE -fno-lto)
    target_link_libraries(pipit_base INTERFACE pipit_lean_library)
    add_subdirectory(bare)
endif()

# The tool compiles this for each package. Here it is only held to the warnings and the lint.
add_library(pipit_package_data OBJECT EXCLUDE_FROM_ALL common/package_data.cpp)
target_compile_definitions(pipit_package_data PRIVATE PIPIT_PACK_SIZE=0 PIPIT_CODE_ID=0)

if(UNIX)
    pipit_runtime_library(pipit_posix_disk posix/posix_disk.cpp)
    target_link_libraries(pipit_posix_disk PUBLIC pipit_abi)
    # Without it, `stat` on a 32-bit system fails for a file with a large inode number.
    target_compile_definitions(pipit_posix_disk PUBLIC _FILE_OFFSET_BITS=64)

    set(posix_loading_sources posix/posix_cache.cpp posix/posix_files.cpp posix/posix_folder.cpp)
    pipit_runtime_library(pipit_posix_loading ${posix_loading_sources})
    target_link_libraries(pipit_posix_loading PUBLIC pipit_platform_common pipit_posix_disk)
    pipit_optimize_for_size(${posix_loading_sources} sdl/desk_folder.cpp)
endif()

# Crash reports. Each system has its own handlers.
set(crash_sources common/crashes.cpp common/stack_walk.cpp)
if(PIPIT_WEB)
    list(APPEND crash_sources web/crashes.cpp)
    set(crash_libraries pipit_webgl)
elseif(WIN32)
    list(APPEND crash_sources win32/crashes.cpp)
    set(crash_libraries pipit_win32_system -ladvapi32 -lshell32)
else()
    list(APPEND crash_sources posix/memory_map.cpp posix/posix_crashes.cpp)
    set(crash_libraries pipit_posix_loading)
endif()
pipit_runtime_library(pipit_crashes ${crash_sources})
pipit_optimize_for_size(${crash_sources})
target_link_libraries(pipit_crashes PRIVATE pipit_platform_common ${crash_libraries})
target_link_libraries(pipit_platform_common INTERFACE $<LINK_ONLY:pipit_crashes>)
if(PIPIT_DESKTOP OR CMAKE_SYSTEM_NAME STREQUAL Linux)
    pipit_runtime_library(pipit_linux_uplink posix/curl_https.cpp posix/linux_uplink.cpp)
    target_link_libraries(pipit_linux_uplink PUBLIC pipit_platform_common pipit_posix_disk PRIVATE ${CMAKE_DL_LIBS})
    pipit_optimize_for_size(posix/curl_https.cpp posix/linux_uplink.cpp)
endif()

if(ANDROID)
    add_subdirectory(android)
endif()

if(PIPIT_DESKTOP)
    pipit_runtime_library(pipit_library_loader posix/library.cpp)
    target_link_libraries(pipit_library_loader PUBLIC pipit_abi PRIVATE ${CMAKE_DL_LIBS})

    pipit_runtime_library(pipit_platform_sanitized sanitized/main.cpp)
    target_link_libraries(pipit_platform_sanitized PUBLIC pipit_platform_common)
    # A hang's stack is unwound through its signal handler.
    target_compile_options(pipit_platform_sanitized PRIVATE -fasynchronous-unwind-tables)

    find_package(SDL2 2.0.22 REQUIRED)
    pipit_runtime_library(pipit_platform_sdl
        sdl/desk_services.cpp sdl/events.cpp sdl/gl_context.cpp sdl/main.cpp sdl/sound_device.cpp sdl/window.cpp)
    target_link_libraries(pipit_platform_sdl PUBLIC pipit_platform_common PRIVATE pipit_posix_loading SDL2::SDL2)
    target_sources(pipit_platform_sdl PRIVATE sdl/desk_folder.cpp)
    target_link_libraries(pipit_platform_sdl PRIVATE pipit_linux_uplink)

    # What `pipit run` and `pipit replay` add to that window.
    pipit_desk_library(pipit_platform_live
        sdl/live/live.cpp sdl/live/main.cpp sdl/live/notices.cpp sdl/live/panel.cpp sdl/live/present.cpp
        sdl/live/reloader.cpp sdl/live/replay_bar.cpp sdl/live/simulator_keys.cpp sdl/live/tuning_panel.cpp
        sdl/live/typeface.cpp sdl/live/party_window.cpp)
    target_link_libraries(pipit_platform_live PUBLIC pipit_platform_sdl SDL2::SDL2
                          PRIVATE pipit_posix_disk pipit_stb ${CMAKE_DL_LIBS})

    get_target_property(sdl SDL2::SDL2 LOCATION)
    set(module -shared -Wl,--no-undefined-version
               -Xlinker --version-script=${PROJECT_SOURCE_DIR}/src/platform/posix/game.map)
    if(NOT PIPIT_SANITIZED) # Clang leaves the sanitizers' functions for the host to supply.
        list(APPEND module -Wl,--no-undefined)
    endif()
    if(CMAKE_EXE_LINKER_FLAGS MATCHES "-fuse-ld=lld") # GNU ld cannot merge identical functions.
        set(merge -Wl,--icf=safe)
    endif()
    pipit_sdk(PLATFORM pipit_platform_sdl -Wl,--as-needed ${sdl} LINK -pthread -ldl ${merge} MODULE ${module})
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_subdirectory(fbdev)
elseif(WIN32)
    add_subdirectory(win32)
endif()

pipit_optimize_for_size(
    common/device_model.cpp common/disk.cpp common/facilities.cpp common/files.cpp common/package_options.cpp common/program.cpp
    common/run.cpp common/simulated_services.cpp common/storage.cpp posix/posix_disk.cpp
    common/packaged_game.cpp common/run_parts.cpp common/session.cpp common/watchdog.cpp common/worker.cpp
    sdl/desk_services.cpp sdl/events.cpp sdl/gl_context.cpp sdl/main.cpp sdl/window.cpp)
pipit_balance_size(common/executor.cpp common/picture.cpp common/speaker.cpp)
pipit_hide_build_folder(common/picture.cpp)
pipit_compile_alone(common/packaged_game.cpp common/picture.cpp sdl/live/typeface.cpp)
# For Windows, the linker keeps the system's functions that an object names, even if it drops their callers.
pipit_compile_alone(sim/expectations.cpp sim/script_director.cpp)
