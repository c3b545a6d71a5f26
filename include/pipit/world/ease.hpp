#pragma once

#include <cstdint>

namespace pipit {

/// Robert Penner's easing curves. `in` starts gently, `out` ends gently, and `in_out` does both.
// clang-format off
enum class Ease : uint8_t {
    linear,
    in_quad, out_quad, in_out_quad,
    in_cubic, out_cubic, in_out_cubic,
    in_quart, out_quart, in_out_quart,
    in_quint, out_quint, in_out_quint,
    in_sine, out_sine, in_out_sine,
    in_expo, out_expo, in_out_expo,
    in_circ, out_circ, in_out_circ,
    in_back, out_back, in_out_back,
    in_elastic, out_elastic, in_out_elastic,
    in_bounce, out_bounce, in_out_bounce,
};
// clang-format on

/// A curve at `t`, which is held between 0 and 1. Back and elastic overshoot on the way.
[[nodiscard]] float ease(Ease curve, float t);

} // namespace pipit
