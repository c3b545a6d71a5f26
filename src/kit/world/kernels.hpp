#pragma once

// The loops that touch every object in every tick.

#include <pipit/world/store.hpp>

namespace pipit::kit {

struct WorldKernels {
    /// For `count` floats, a multiple of 64: `before = value`, then `value += rate * dt`.
    void (*advance)(float* value, float* before, const float* rate, uint32_t count, float dt);
    /// A bit for each of a page's positions that is not strictly between `low` and `high`.
    uint64_t (*outside)(const Vec2* positions, Vec2 low, Vec2 high);
};

/// The fastest that this CPU runs. All give the same bits.
[[nodiscard]] const WorldKernels& world_kernels();

} // namespace pipit::kit
