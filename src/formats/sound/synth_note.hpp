#pragma once

#include "formats/sound/score.hpp"

namespace pipit::formats {

/// The synthesiser's unit of time. Notes start, and pitches and filters move, once in this many frames.
inline constexpr uint32_t synth_block = 32;
inline constexpr uint32_t synth_blocks_per_second = abi::mix_rate / synth_block;

using SynthBlock = float[2][synth_block];

/// The frequency of a MIDI note.
[[nodiscard]] inline float note_hertz(int32_t note) { return 440 * pow(2, static_cast<float>(note - 69) / 12); }

/// One note: oscillators, then filters, then an envelope.
class SynthNote {
public:
    SynthNote() = default;
    /// Times are in blocks. It is held down for `length`, and waits while `age` is negative.
    SynthNote(const Part& part, float hertz, int32_t length, int32_t age, float volume, float pan);

    /// How many blocks a note lasts, with its release.
    [[nodiscard]] static int32_t life(const Part& part, int32_t length);
    [[nodiscard]] bool over() const { return age_ >= life_; }
    /// Adds the next block to `out`.
    void play(SynthBlock& out);

private:
    using Samples = float[synth_block];

    /// From 1 at the end of the attack to 0 at the end of the decay.
    [[nodiscard]] float decaying(float seconds) const;
    [[nodiscard]] float level(int32_t age) const;
    void oscillate(Samples& samples, float seconds);
    void filter(Samples& samples, float seconds);

    const Part* part_ = nullptr;
    float hertz_ = 0;
    int32_t length_ = 0;
    int32_t life_ = 0;
    int32_t age_ = 0;
    float gains_[2]{};
    uint32_t phases_[2]{0, 0x40000000}; ///< A turn is 2^32.
    uint32_t fm_phase_ = 0;
    uint32_t noise_ = 1;
    float band_ = 0; ///< The filters' memories.
    float low_ = 0;
    float rumble_ = 0;
};

} // namespace pipit::formats
