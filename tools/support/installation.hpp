#pragma once

#include "support/system.hpp"

namespace pipit::tools {

/// Where the rest of Pipit is, and how its libraries were compiled, as CMake recorded it.
struct Installation {
    std::string version;
    fs::path tool;
    fs::path headless_host;
    fs::path window_host;
    fs::path devices;
    fs::path game_template;
    fs::path default_font;
    Command compile;    ///< The compiler and the flags for a game's source.
    Command precompile; ///< More arguments, which precompile the kit's header; none if the compiler is not Clang.
    Command link;       ///< The compiler and the flags for a game's shared library.
    Command libraries;  ///< What a game links.
    fs::path nm;

    // For packages.
    Command link_program;      ///< The compiler and the flags for an executable.
    Command program_libraries; ///< All but its host. It ends the group of archives that the host starts.
    fs::path linked_host;
    fs::path shared_host;
    Command modules; ///< The engine's and the renderers' shared libraries.
    fs::path strip;
    fs::path licence;
    fs::path apache_licence;
};

[[nodiscard]] const Installation& installation();

} // namespace pipit::tools
