#pragma once

#include "cook/recipe.hpp"

namespace pipit::tools {

/// The recipe for a Tiled map, with its tilesets and templates.
[[nodiscard]] Cooked cook_map(const Ingredients& from, ByteView file);

} // namespace pipit::tools
