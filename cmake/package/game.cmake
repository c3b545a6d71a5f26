# What a game's own CMakeLists.txt gets, from find_package(Pipit) and from FetchContent alike.

# Defines Pipit::kit, the headers and flags for code that uses Pipit. TOOL is the `pipit` command.
function(pipit_define_kit tool flags)
    add_library(Pipit::kit INTERFACE IMPORTED GLOBAL)
    target_compile_features(Pipit::kit INTERFACE cxx_std_20)
    foreach(flag ${flags})
        if(flag MATCHES "^-I(.*)")
            target_include_directories(Pipit::kit INTERFACE ${CMAKE_MATCH_1})
        else()
            target_compile_options(Pipit::kit INTERFACE $<$<COMPILE_LANGUAGE:CXX>:${flag}>)
        endif()
    endforeach()
    set_property(GLOBAL PROPERTY PIPIT_TOOL ${tool})
endfunction()

# pipit_add_game(NAME [DIR folder]) makes the executable NAME of the game in that folder, by default this one.
# Give it more sources and libraries as you would any other.
function(pipit_add_game name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "DIR" "")
    get_filename_component(folder "${arg_DIR}" ABSOLUTE BASE_DIR ${CMAKE_CURRENT_SOURCE_DIR})
    if(NOT EXISTS ${folder}/game.toml)
        message(FATAL_ERROR "pipit_add_game(${name}): there is no game.toml in ${folder}; name its folder with DIR")
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/src/*.cpp ${folder}/src/*.cc ${folder}/src/*.cxx)
    file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${folder}/assets/*)
    list(FILTER sources EXCLUDE REGEX "/\\.[^/]*$") # What editors leave behind.
    list(FILTER assets EXCLUDE REGEX "/\\.[^/]*$")

    add_executable(${name} ${sources})
    target_include_directories(${name} PRIVATE ${folder}/src)
    target_compile_options(${name} PRIVATE -fmacro-prefix-map=${folder}/=)
    target_link_libraries(${name} PRIVATE Pipit::kit)

    # The tool takes the linker's place. It adds the runtime and the cooked assets or, when it is the one that runs
    # CMake, only notes what there is to link.
    get_property(tool GLOBAL PROPERTY PIPIT_TOOL)
    if(PIPIT_LINK_NOTES)
        set(launcher ${tool} note-link ${PIPIT_LINK_NOTES})
        file(WRITE ${PIPIT_LINK_NOTES}.target ${name})
    else()
        set(launcher ${CMAKE_COMMAND} -E env PIPIT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/pipit-cache
                     ${tool} link-game ${folder})
        set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${folder}/game.toml ${assets})
    endif()
    set_property(TARGET ${name} PROPERTY CXX_LINKER_LAUNCHER ${launcher})
    if(TARGET pipit)
        add_dependencies(${name} pipit)
    endif()
endfunction()
