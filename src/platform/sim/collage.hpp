#pragma once

#include <vector>

#include "platform/common/picture.hpp"

namespace pipit::platform {

/// Where a party's screens go: in a row, or two to a row if that would be much wider than a monitor.
struct Grid {
    explicit Grid(std::span<const Vec2> screens);

    Vec2 cell; ///< Any of the screens fits in it.
    int32_t columns = 1;
    int32_t rows = 1;
};

/// The pictures in a grid, each pixel for pixel.
[[nodiscard]] Picture collage_of(std::span<const Picture* const> pictures);

} // namespace pipit::platform
