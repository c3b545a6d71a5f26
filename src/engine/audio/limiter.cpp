#include "engine/audio/limiter.hpp"

#include <bit>

#include <pipit/base/math.hpp>

namespace pipit::engine {
namespace {

/// 27 ms: longer than a cycle of the lowest note, so that the gain does not follow the wave and distort it.
constexpr uint32_t hold_quanta = 40;
/// About 30 dB a second.
constexpr float recovery = 1.0023f;

/// Magnitudes sort as their bits do, and a compiler may vectorise a maximum of integers.
float peak_of(const float* samples) {
    int32_t peak = 0;
    for (uint32_t i = 0; i < mix_quantum; ++i) peak = max(peak, std::bit_cast<int32_t>(samples[i]) & INT32_MAX);
    return std::bit_cast<float>(peak);
}

} // namespace

void Limiter::process(const float* left, const float* right, float* out) {
    // The gain is already safe for the held quantum. It moves to one that is safe for both that and the new one.
    const float peak = max(peak_of(left), peak_of(right));
    const float safe = peak > 1 ? 1 / peak : 1;
    float gain = gain_;
    if (safe < 1 && safe < gain_ * 1.05f) wait_ = hold_quanta;
    if (wait_ > 0) {
        --wait_;
    } else {
        gain *= recovery;
    }
    gain = min(gain, safe);

    const float slope = (gain - gain_) / mix_quantum;
    for (int32_t i = 0; i < int32_t{mix_quantum}; ++i) {
        const float now = gain_ + slope * static_cast<float>(i);
        // Rounding could still leave a sample a hair too high.
        out[2 * i] = clamp(held_[0][i] * now, -1.0f, 1.0f);
        out[2 * i + 1] = clamp(held_[1][i] * now, -1.0f, 1.0f);
        held_[0][i] = left[i];
        held_[1][i] = right[i];
    }
    held_peak_ = peak;
    gain_ = gain;
}

} // namespace pipit::engine
