#pragma once

#include "cook/recipe.hpp"

namespace pipit::tools {

/// All of a game's PO files make one table, which is the product of the first of them.
[[nodiscard]] Cooked cook_strings(const Ingredients& from, ByteView file);
/// See `Recipe::options`.
[[nodiscard]] uint64_t strings_options(const Ingredients& from);

} // namespace pipit::tools
