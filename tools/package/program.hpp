#pragma once

#include "package/linker.hpp"
#include "package/target.hpp"

namespace pipit::tools {

/// How one system lays out a game that is an executable.
struct ProgramLayout {
    std::string_view magic;   ///< What its executables start with.
    std::string suffix;       ///< Of the executable in a `--shared` folder.
    fs::path program_folder;  ///< Within that folder.
    fs::path library_folder;  ///< Likewise.
    std::string game_library; ///< The file name of the game's module.
    Command link_arguments;   ///< More for the linker, such as resources.
};

/// Writes one executable or, with `--shared`, a folder of a host and its modules. Returns the executable's path.
fs::path package_program(const Project& project, const Sdk& sdk, const BuildOptions& options,
                         const ProgramLayout& layout);

} // namespace pipit::tools
