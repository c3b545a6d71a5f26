#pragma once

// What the synthesiser plays: parts, each an instrument and a row of equal steps.

#include <array>
#include <vector>

#include <pipit/abi/audio.hpp>
#include <pipit/base/archive.hpp>

namespace pipit::formats {

enum class Wave : uint8_t { sine, triangle, square, saw, noise };

/// The numbers that describe a part. docs/synth.md says what each does.
// clang-format off
enum class Knob : uint8_t {
    step, volume, pan, pitch, attack, decay, sustain, release, slide, slide_time, vibrato, vibrato_rate, duty, detune,
    noise, fm, fm_ratio, lowpass, sweep, resonance, highpass, echo, echo_time,
};
// clang-format on

struct KnobRange {
    float usual;
    float least;
    float most;
};

inline constexpr KnobRange knob_ranges[] = {
    {0.25f, 0.005f, 60},  // step
    {0.5f, 0, 1},         // volume
    {0, -1, 1},           // pan
    {440, 8, 16000},      // pitch
    {0.002f, 0, 10},      // attack
    {0.2f, 0.001f, 30},   // decay
    {0.5f, 0, 1},         // sustain
    {0.05f, 0.002f, 10},  // release
    {0, -96, 96},         // slide
    {0.2f, 0.001f, 30},   // slide_time
    {0, 0, 24},           // vibrato
    {6, 0.1f, 100},       // vibrato_rate
    {0.5f, 0.05f, 0.95f}, // duty
    {0, 0, 24},           // detune
    {0, 0, 1},            // noise
    {0, 0, 20},           // fm
    {2, 0.1f, 20},        // fm_ratio
    {20000, 20, 20000},   // lowpass
    {0, -10, 10},         // sweep
    {0, 0, 1},            // resonance
    {0, 0, 16000},        // highpass
    {0, 0, 1},            // echo
    {0.25f, 0.01f, 2},    // echo_time
};
inline constexpr size_t knob_count = std::size(knob_ranges);

struct Part {
    /// Any other note is a MIDI number, on which A4 is 69.
    enum Note : uint8_t {
        rest,
        hold,         ///< The step before goes on.
        own_pitch,    ///< `Knob::pitch`.
        done,         ///< In place of a step: the part does not repeat.
        chord = 0x80, ///< Added to a note that shares its step with the next.
    };

    Wave wave = Wave::square;
    std::array<float, knob_count> knobs;
    std::vector<uint8_t> notes; ///< They repeat until the longest part ends.

    Part() {
        for (size_t i = 0; i < knob_count; ++i) knobs[i] = knob_ranges[i].usual;
    }
    float& operator[](Knob knob) { return knobs[static_cast<size_t>(knob)]; }
    float operator[](Knob knob) const { return knobs[static_cast<size_t>(knob)]; }

    /// Only the knobs that were turned are stored.
    void state(Archive& archive) {
        uint32_t turned = 0;
        for (size_t i = 0; i < knob_count; ++i) turned |= uint32_t{knobs[i] != knob_ranges[i].usual} << i;
        archive.parts(wave, turned, notes);
        for (size_t i = 0; i < knob_count; ++i) {
            if (turned >> i & 1) archive.parts(knobs[i]);
            if (!(knobs[i] >= knob_ranges[i].least && knobs[i] <= knob_ranges[i].most)) archive.fail();
        }
        if (notes.empty() || notes.back() >= chord) archive.fail();
    }
};

using Score = std::vector<Part>;

inline constexpr size_t max_parts = 16;

} // namespace pipit::formats
