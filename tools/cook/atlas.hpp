#pragma once

#include <pipit/base/geometry.hpp>

#include "formats/pack.hpp"

namespace pipit::tools {

/// Gives each image a page and a place on it, unless it is more than half a page wide or high.
void place_on_pages(std::span<formats::PackEntry> entries);

/// Moves rectangles, which start at the origin, so that they fill a roughly square image. Returns that image's bounds.
/// It fails if they do not fit within `limit` on each side.
PixelRect pack_rectangles(std::span<PixelRect> rectangles, int32_t limit);

} // namespace pipit::tools
