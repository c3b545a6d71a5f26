#pragma once

#include "import/font.hpp"
#include "project/project.hpp"

namespace pipit::tools {

/// Adds the printable characters beyond ASCII in `text`, and those that its escapes stand for, as in C++ and JSON.
void add_characters(std::string_view text, Characters& characters);

/// Latin-1, the ranges in game.toml, and the characters in the game's name and code.
[[nodiscard]] Characters project_characters(const Project& project);

} // namespace pipit::tools
