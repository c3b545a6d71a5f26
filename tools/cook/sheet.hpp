#pragma once

#include "cook/recipe.hpp"

namespace pipit::tools {

/// The recipe for an Aseprite file or an exported JSON sheet. The smallest size of an Aseprite file cooks them all.
[[nodiscard]] Cooked cook_sheet(const Ingredients& from, ByteView file);

} // namespace pipit::tools
