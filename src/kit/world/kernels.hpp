#pragma once

// The loops that touch every object in every tick.

#include <pipit/world/store.hpp>

namespace pipit::kit {

/// An easing curve made from one that eases in. From `flip` on, that is turned half a turn.
struct Polynomial {
    float terms[5]; ///< Of the first power alone, the second and third, or the fourth and fifth.
    float flip;
    float stretch; ///< 2 if it eases in and out, and otherwise 1.
};

/// How much of a tween's pass is gone, from 0 to 1. The time of a pass is negative on the way there.
[[gnu::always_inline]] inline float tween_progress(int32_t left, int32_t pass_time) {
    return (pass_time < 0 ? 1.0f : 0.0f) + static_cast<float>(max(left, 0)) / static_cast<float>(pass_time);
}

/// Between two floats, which are given as bits. It is exact at both ends.
[[gnu::always_inline]] inline float tween_mix(int32_t from, int32_t to, float t) {
    return std::bit_cast<float>(from) * (1 - t) + std::bit_cast<float>(to) * t;
}

struct WorldKernels {
    /// Moves and turns a page's objects, and gives what `outside` then would.
    uint64_t (*move)(Vec2* positions, const Vec2* velocities, float* angles, const float* spins, float dt, Vec2 low,
                     Vec2 high);
    /// A bit for each of a page's positions that is not strictly between `low` and `high`.
    uint64_t (*outside)(const Vec2* positions, Vec2 low, Vec2 high);
    /// Takes time off up to 64 tweens, and gives their progress, and a bit for each that has none left.
    uint64_t (*count_down)(int32_t* left, const int32_t* pass_time, int32_t time, float* progress, uint32_t count);
    void (*ease)(const Polynomial& curve, float* values, uint32_t count);
    /// Writes up to 64 tweens' values to `field[slot * stride]`.
    void (*scatter)(float* field, uint32_t stride, const int32_t* slots, const int32_t* from, const int32_t* to,
                    const float* eased, uint32_t count);
};

/// The fastest that this CPU runs. All give the same bits.
[[nodiscard]] const WorldKernels& world_kernels();

} // namespace pipit::kit
