pipit_runtime_library(pipit_win32_system system.cpp)
target_link_libraries(pipit_win32_system PUBLIC pipit_abi)
target_compile_definitions(pipit_win32_system PUBLIC UNICODE WIN32_LEAN_AND_MEAN)

pipit_runtime_library(pipit_library_loader library.cpp)
target_link_libraries(pipit_library_loader PUBLIC pipit_win32_system)

pipit_runtime_library(pipit_platform_win32_sim sim_main.cpp)
target_link_libraries(pipit_platform_win32_sim PUBLIC pipit_platform_common pipit_win32_system)

set(sources disk.cpp folder.cpp gamepads.cpp gl_context.cpp input.cpp main.cpp services.cpp sound_device.cpp window.cpp)
set(system -ladvapi32 -lavrt -ldwmapi -lgdi32 -limm32 -lole32 -lopengl32 -lshell32 -luser32 -lxinput1_4)
list(APPEND system -liphlpapi -lws2_32) # Only a game with matches imports these.
list(APPEND sources uplink.cpp)
list(APPEND system -lbcrypt -lwinhttp)
pipit_runtime_library(pipit_platform_win32 ${sources})
target_link_libraries(pipit_platform_win32 PUBLIC pipit_platform_common pipit_win32_system PRIVATE ${system})
pipit_optimize_for_size(${sources} library.cpp system.cpp)
pipit_compile_alone(uplink.cpp) # Only a game with uploads imports its libraries.

# A program may hold parts of MinGW-w64's start-up code, number formatting and threads, so it carries their licences.
find_file(PIPIT_MINGW_COPYRIGHT copyright PATHS /usr/share/doc/mingw-w64-common REQUIRED NO_DEFAULT_PATH
          DOC "MinGW-w64's licences, in Debian's format")
file(READ ${PIPIT_MINGW_COPYRIGHT} licences)
set(notices "It contains parts of the MinGW-w64 runtime, under these licences.\n")
foreach(start "Files: *\n" "Files: mingw-w64-crt/gdtoa/*" "Files: mingw-w64-libraries/winpthreads/*"
              "Files: mingw-w64-libraries/winpthreads/include/pthread.h" "\nLicense: expat\n ")
    string(FIND "${licences}" "\n${start}" at)
    if(at LESS 0)
        message(FATAL_ERROR "${PIPIT_MINGW_COPYRIGHT} has no paragraph that starts with '${start}'")
    endif()
    string(SUBSTRING "${licences}" ${at} -1 rest)
    string(REGEX MATCH "([^\n]+\n)+" paragraph "${rest}")
    string(APPEND notices "\n${paragraph}")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/mingw-notices.txt "${notices}")

pipit_sdk(PLATFORM pipit_platform_win32 -Wl,--subsystem,windows ${system}
          SIM pipit_platform_win32_sim -liphlpapi -lws2_32 -Wl,--lto-O1 # That links in half the time.
          MODULE -shared ${CMAKE_CURRENT_SOURCE_DIR}/game.def ${system}
          LINK -Wl,-mllvm,-disable-machine-licm # On x86 that pass costs 5 KB, and gains at most 4% of a tick.
          DEPENDS pipit_bare
          VALUES notices=${PROJECT_BINARY_DIR}/mingw-notices.txt
                 bare_library=${PROJECT_BINARY_DIR}/lib/libpipit_bare.a no_transcoder=1 no_odd_screens=1)
