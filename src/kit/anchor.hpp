#pragma once

#include <pipit/text.hpp>

namespace pipit::kit {

/// How far across and down a box an anchor is: 0, a half or 1. A baseline counts as the bottom.
[[nodiscard]] constexpr Vec2 fractions_of(Anchor anchor) {
    const int column = static_cast<int>(anchor) % 3;
    const int row = min(static_cast<int>(anchor) / 3, 2);
    return Vec2{static_cast<float>(column), static_cast<float>(row)} / 2;
}

} // namespace pipit::kit
