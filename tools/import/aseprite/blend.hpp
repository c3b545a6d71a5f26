#pragma once

#include <pipit/base/color.hpp>

namespace pipit::tools {

/// In the order of their numbers in a file.
enum class BlendMode : uint16_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

/// `a * b / 255`, to the nearest. Either may be negative.
[[nodiscard]] constexpr int scaled_by(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// A layer's colour over the one below, both with straight alpha, rounded as Aseprite rounds. `opacity` is out of 255.
[[nodiscard]] Color blend(BlendMode mode, Color below, Color above, int opacity);

} // namespace pipit::tools
