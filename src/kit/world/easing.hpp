#pragma once

#include <pipit/world/ease.hpp>

namespace pipit::kit {

inline constexpr uint32_t ease_block = 256;

/// Puts up to `ease_block` values, each from 0 to 1, through a curve.
void ease_all(Ease curve, float* values, uint32_t count);

} // namespace pipit::kit
