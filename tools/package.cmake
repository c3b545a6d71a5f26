# What `pipit build linux` links a game with.

find_package(SDL2 REQUIRED)
find_file(PIPIT_APACHE_LICENCE NAMES Apache-2.0 Apache-2.0.txt DOC "The text that packages carry for Highway and Roboto"
          PATHS /usr/share/common-licenses /usr/share/licenses/spdx)

separate_arguments(program_flags NATIVE_COMMAND "${CMAKE_EXE_LINKER_FLAGS}")
set(package_link ${CMAKE_CXX_COMPILER} ${compiler_flags} ${program_flags} ${PIPIT_SANITIZE_FLAGS} -fPIE -pthread
                 -Wl,--gc-sections -Wl,--as-needed)
if(program_flags MATCHES "-fuse-ld=lld") # GNU ld cannot merge identical functions.
    list(APPEND package_link -Wl,--icf=safe)
endif()

# The linker takes only what is used, so every runtime library is offered, but for the rival mains and hosts.
get_property(package_targets GLOBAL PROPERTY PIPIT_RUNTIME_LIBRARIES)
set(package_libraries ${package_targets})
list(REMOVE_ITEM package_libraries pipit_platform_sim pipit_host_linked pipit_host_shared)
list(TRANSFORM package_libraries REPLACE ".+" "$<TARGET_FILE:\\0>")
list(APPEND package_libraries -Wl,--end-group $<TARGET_FILE:SDL2::SDL2> -ldl)

set(package_modules engine gles soft)
list(TRANSFORM package_modules REPLACE ".+" "$<TARGET_FILE:pipit_\\0_module>")
