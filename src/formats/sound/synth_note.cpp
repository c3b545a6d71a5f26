#include "formats/sound/synth_note.hpp"

namespace pipit::formats {
namespace {

constexpr float rate = abi::mix_rate;
constexpr float block_seconds = 1.0f / synth_blocks_per_second;

float octaves(float count) { return count == 0 ? 1 : exp(count * 0.69314718f); }

/// From 0 to 1.
float turns(uint32_t phase) { return static_cast<float>(static_cast<int32_t>(phase >> 8)) * 0x1p-24f; }
uint32_t phase_step(float hertz) { return static_cast<uint32_t>(to_int(clamp(hertz / rate, 1e-5f, 0.45f) * 0x1p32f)); }

float triangle(uint32_t phase) { return 1 - __builtin_fabsf(4 * turns(phase + 0x40000000) - 2); }

/// A triangle, bent to within 0.0001 of a sine.
float sine(uint32_t phase) {
    const float x = triangle(phase);
    return x * (1.57032f + x * x * (-0.642113f + x * x * 0.0718609f));
}

/// A falling ramp. The samples on either side of its jump are rounded off, which removes most aliasing (PolyBLEP).
float saw(uint32_t phase, float samples_per_turn) {
    const float t = turns(phase);
    const float after = max(1 - t * samples_per_turn, 0.0f);
    const float before = max(1 - (1 - t) * samples_per_turn, 0.0f);
    return 1 - 2 * t - after * after + before * before;
}

} // namespace

SynthNote::SynthNote(const Part& part, float hertz, int32_t length, int32_t age, float volume, float pan)
    : part_(&part),
      hertz_(hertz),
      length_(length),
      life_(life(part, length)),
      age_(age),
      gains_{volume * sqrt(1 - pan), volume * sqrt(1 + pan)} {}

int32_t SynthNote::life(const Part& part, int32_t length) {
    const int32_t released = length + ceil_to_int(part[Knob::release] * synth_blocks_per_second);
    const int32_t decayed = ceil_to_int((part[Knob::attack] + part[Knob::decay]) * synth_blocks_per_second);
    return part[Knob::sustain] > 0 ? released : min(released, decayed);
}

float SynthNote::decaying(float seconds) const {
    const float left = clamp(1 - (seconds - (*part_)[Knob::attack]) / (*part_)[Knob::decay], 0.0f, 1.0f);
    return left * left * left;
}

float SynthNote::level(int32_t age) const {
    const Part& part = *part_;
    const float seconds = static_cast<float>(age) * block_seconds;
    const float rise = seconds < part[Knob::attack] ? seconds / part[Knob::attack] : 1;
    const float fall = clamp(1 - static_cast<float>(age - length_) * block_seconds / part[Knob::release], 0.0f, 1.0f);
    return rise * lerp(part[Knob::sustain], 1.0f, decaying(seconds)) * fall * fall;
}

void SynthNote::oscillate(Samples& samples, float seconds) {
    const Part& part = *part_;
    const float to_slide = max(1 - seconds / part[Knob::slide_time], 0.0f);
    float semitones = part[Knob::slide] * (1 - to_slide * to_slide);
    if (part[Knob::vibrato] > 0) semitones += part[Knob::vibrato] * sin(tau * part[Knob::vibrato_rate] * seconds);
    const float hertz = hertz_ * octaves(semitones / 12);

    uint32_t bends[synth_block]{};
    if (part[Knob::fm] > 0) {
        const uint32_t step = phase_step(hertz * part[Knob::fm_ratio]);
        const float depth = part[Knob::fm] / tau * 0x1p24f * lerp(part[Knob::sustain], 1.0f, decaying(seconds));
        for (uint32_t i = 0; i < synth_block; ++i)
            bends[i] = static_cast<uint32_t>(static_cast<int32_t>(sine(fm_phase_ + i * step) * depth)) << 8;
        fm_phase_ += synth_block * step;
    }

    const float noise = part.wave == Wave::noise ? 1 : part[Knob::noise];
    const uint32_t oscillators = part[Knob::detune] > 0 ? 2 : 1;
    const float share = (1 - noise) / static_cast<float>(oscillators);
    const uint32_t duty = static_cast<uint32_t>(to_int(part[Knob::duty] * 0x1p24f)) << 8;
    for (uint32_t oscillator = 0; oscillator < oscillators; ++oscillator) {
        const uint32_t step = phase_step(hertz * octaves(oscillator == 0 ? 0 : part[Knob::detune] / 12));
        const float period = 0x1p32f / static_cast<float>(step);
        const uint32_t first = phases_[oscillator];
        const auto add = [&](auto wave) {
            for (uint32_t i = 0; i < synth_block; ++i) samples[i] += share * wave(first + i * step + bends[i]);
        };
        switch (part.wave) {
            case Wave::sine: add([](uint32_t phase) { return sine(phase); }); break;
            case Wave::triangle: add([](uint32_t phase) { return triangle(phase); }); break;
            case Wave::saw: add([&](uint32_t phase) { return saw(phase, period); }); break;
            // Two ramps leave a pulse with no offset, whatever its width.
            case Wave::square:
                add([&](uint32_t phase) { return saw(phase, period) - saw(phase - duty, period); });
                break;
            case Wave::noise: break;
        }
        phases_[oscillator] += synth_block * step;
    }
    if (noise == 0) return;
    for (float& sample : samples) sample += noise * (2 * turns(noise_ = noise_ * 1664525 + 1013904223) - 1);
}

void SynthNote::filter(Samples& samples, float seconds) {
    const Part& part = *part_;
    if (part[Knob::lowpass] < 20000 || part[Knob::sweep] != 0) {
        // A state-variable filter with trapezoidal integrators, which stays stable while its frequency moves.
        const float hertz = part[Knob::lowpass] * octaves(part[Knob::sweep] * (1 - decaying(seconds)));
        const float g = tan(pi * clamp(hertz, 20.0f, 20000.0f) / rate);
        const float a1 = 1 / (1 + g * (g + lerp(1.414f, 0.1f, part[Knob::resonance])));
        const float a2 = g * a1;
        const float a3 = g * a2;
        // Copies stay in registers, while a member might be one of the samples for all that the compiler knows.
        float low = low_;
        float band = band_;
        for (float& sample : samples) {
            const float input = sample - low;
            const float passed = a1 * band + a2 * input;
            sample = low + a2 * band + a3 * input;
            band = 2 * passed - band;
            low = 2 * sample - low;
        }
        low_ = low;
        band_ = band;
    }
    if (part[Knob::highpass] > 0) {
        const float g = tan(pi * part[Knob::highpass] / rate);
        const float pull = g / (1 + g);
        float rumble = rumble_;
        for (float& sample : samples) {
            const float move = (sample - rumble) * pull;
            sample -= rumble + move;
            rumble += 2 * move;
        }
        rumble_ = rumble;
    }
}

void SynthNote::play(SynthBlock& out) {
    const int32_t age = age_++;
    if (age < 0) return;
    const float seconds = static_cast<float>(age) * block_seconds;
    Samples samples{};
    oscillate(samples, seconds);
    filter(samples, seconds);
    const float first = level(age);
    const float slope = (level(age + 1) - first) / synth_block;
    for (int32_t i = 0; i < int32_t{synth_block}; ++i) {
        const float sample = samples[i] * (first + slope * static_cast<float>(i));
        out[0][i] += sample * gains_[0];
        out[1][i] += sample * gains_[1];
    }
}

} // namespace pipit::formats
