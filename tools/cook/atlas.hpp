#pragma once

#include "formats/pack.hpp"

namespace pipit::tools {

/// Gives each image a page and a place on it, unless it is more than half a page wide or high.
void place_on_pages(std::span<formats::PackEntry> entries);

} // namespace pipit::tools
