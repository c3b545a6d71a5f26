#pragma once

// The screen is painted in tiles that fit the first-level cache. A tile is eight strips, each 8 pixels wide and
// 64 tall. One row of a strip is a *group*: the unit that is painted or skipped, and one bit of a 64-bit mask.

#include <pipit/base/color.hpp>

namespace pipit::soft {

inline constexpr int32_t tile_side = 64;
inline constexpr int32_t group_width = 8;
inline constexpr int32_t tile_strips = tile_side / group_width;
inline constexpr int32_t strip_size = group_width * tile_side;

/// A sparse scene is painted in bands instead, which are as wide as the screen and fit the second-level cache.
inline constexpr int32_t band_height = 32;

/// One bit for each row of a strip, the top one lowest.
using Rows = uint64_t;
inline constexpr Rows all_rows = ~Rows{0};

/// Rows from `first` up to but not including `end`, which is greater.
[[nodiscard]] constexpr Rows rows_between(int32_t first, int32_t end) {
    return (all_rows << first) & (all_rows >> (tile_side - end));
}

/// A set of a tile's groups.
struct alignas(64) Groups {
    Rows strips[tile_strips];
};

/// A tile's pixels, one strip after another.
struct alignas(64) Tile {
    Pixel strips[tile_strips][strip_size];
};

} // namespace pipit::soft
