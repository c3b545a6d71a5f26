# Programs that run games.

# An executable around the `main` of a platform. It still needs a host.
function(pipit_platform_executable name platform)
    add_executable(${name} $<TARGET_OBJECTS:pipit_platform_${platform}>)
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_link_libraries(${name} PRIVATE pipit_platform_${platform})
    target_link_options(${name} PRIVATE LINKER:--gc-sections)
endfunction()

# pipit_add_game(NAME DIR folder [PLATFORM sim|sdl]) links the sources under folder/src, the engine, the renderer and
# a platform into the executable NAME. It takes `--plan FILE`. The platform is sdl where that is built.
function(pipit_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIR;PLATFORM" "")
    if(NOT arg_PLATFORM AND TARGET pipit_platform_sdl)
        set(arg_PLATFORM sdl)
    elseif(NOT arg_PLATFORM)
        set(arg_PLATFORM sim)
    endif()
    if(NOT TARGET pipit_platform_${arg_PLATFORM})
        message(FATAL_ERROR "pipit_add_game(${name}): this build has no platform '${arg_PLATFORM}'")
    endif()
    cmake_path(ABSOLUTE_PATH arg_DIR)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_DIR}/src/*.cpp ${arg_DIR}/src/*.cc ${arg_DIR}/src/*.cxx)
    if(NOT sources)
        message(FATAL_ERROR "pipit_add_game(${name}): there is no .cpp file under ${arg_DIR}/src")
    endif()

    pipit_platform_executable(${name} ${arg_PLATFORM})
    target_sources(${name} PRIVATE ${sources})
    target_include_directories(${name} PRIVATE ${arg_DIR}/src)
    target_link_libraries(${name} PRIVATE pipit_host_linked pipit_kit)
endfunction()
