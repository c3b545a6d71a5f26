#pragma once

#include <cstdint>
#include <span>

namespace pipit::engine {

/// Positions in a sound, and steps through it, are in frames with this many bits of fraction.
inline constexpr uint32_t fraction_bits = 20;
inline constexpr uint32_t unit_step = 1 << fraction_bits;
inline constexpr uint32_t max_step = 8 * unit_step;

/// All mixing is done in multiples of `mix_quantum` frames, and at most `mix_block` at a time.
inline constexpr uint32_t mix_quantum = 32;
inline constexpr uint32_t mix_block = 256;

struct MixBlock {
    alignas(64) float left[mix_block];
    alignas(64) float right[mix_block];
};

/// How many samples a kernel may read for `frames` of output: the taps, and what a vector takes with them.
[[nodiscard]] constexpr uint32_t samples_read(uint32_t frames, uint32_t step) {
    return (frames * step >> fraction_bits) + 12;
}
inline constexpr uint32_t max_samples_read = samples_read(mix_block, max_step);

/// One channel of a sound, on its way into both sides of the mix.
struct MixPass {
    const int16_t* samples; ///< Starts one before the position.
    uint32_t fraction;
    uint32_t step;
    float gains[2];
    float slopes[2]; ///< How much the gains change in a frame.
};

/// The kernel, compiled for one instruction set.
struct MixKernel {
    const char* name;
    /// Resamples, and adds to `frames` of `out` from `first` on.
    void (*mix)(const MixPass& pass, MixBlock& out, uint32_t first, uint32_t frames);
};

/// Those that this CPU can run, fastest first. They all give the same samples.
[[nodiscard]] std::span<const MixKernel> usable_mix_kernels();

} // namespace pipit::engine
