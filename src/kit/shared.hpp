#pragma once

// Small sums that 2D and 3D both need.

#include <pipit/base/color.hpp>
#include <pipit/base/random.hpp>
#include <pipit/curve.hpp>

namespace pipit::detail {

[[nodiscard]] inline Color product(Color a, Color b) {
    const auto part = [](uint32_t x, uint32_t y) { return static_cast<uint8_t>((x * y + 127) / 255); };
    return {part(a.r, b.r), part(a.g, b.g), part(a.b, b.b), part(a.a, b.a)};
}

[[nodiscard]] inline float pick(Random& random, Between range) { return random.real(range.low, range.high); }

} // namespace pipit::detail
