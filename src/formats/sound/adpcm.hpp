#pragma once

// The codec of short effects, which needs no tables in the file and hardly any code. The first byte is the number of
// bits in a sample. Then come the channels, one after the other: two 16-bit samples to predict from, and blocks of 32
// samples. A block's first byte picks a predictor and a step size, and each sample is the number of steps between the
// prediction and the sound.

#include "formats/sound/sound.hpp"

namespace pipit::formats {

inline constexpr uint32_t adpcm_block_frames = 32;

/// The last two samples of a channel, from which the next is predicted.
struct AdpcmHistory {
    int16_t last = 0;
    int16_t before = 0;

    /// From 1 to 49152, by half octaves.
    [[nodiscard]] static int32_t step(uint8_t mode) { return (2 + (mode & 1)) << ((mode & 31) >> 1) >> 1; }
    [[nodiscard]] int32_t predict(uint8_t mode) const {
        // In 64ths: nothing, a level, and resonators from the bass up to the treble.
        static constexpr int8_t weights[8][2] = {{0, 0},     {60, 0},   {127, -63}, {122, -60},
                                                 {112, -54}, {96, -52}, {60, -44},  {0, -40}};
        return (weights[mode >> 5][0] * last + weights[mode >> 5][1] * before + 32) >> 6;
    }
    int16_t push(uint8_t mode, int32_t steps) {
        before = std::exchange(last, saturate(predict(mode) + steps * step(mode)));
        return last;
    }
};

[[nodiscard]] std::unique_ptr<SoundDecoder> open_adpcm(const CookedSound& sound);
/// `samples` has one channel after the other. `bits` is from 2 to 8.
[[nodiscard]] std::vector<std::byte> encode_adpcm(std::span<const int16_t> samples, uint32_t channels, uint32_t bits);

} // namespace pipit::formats
