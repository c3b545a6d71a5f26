#pragma once

// Test signals, and measures of captured sound.

#include <cmath>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include <pipit/abi/audio.hpp>

namespace pipit::test {

/// A sine at half of full scale.
inline std::vector<int16_t> tone(double hertz, uint32_t frames, uint32_t rate = abi::mix_rate) {
    std::vector<int16_t> samples(frames);
    for (uint32_t i = 0; i < frames; ++i)
        samples[i] = static_cast<int16_t>(std::lround(16384 * std::sin(2 * std::numbers::pi * hertz * i / rate)));
    return samples;
}

inline double decibels(double amplitude) { return 20 * std::log10(amplitude); }

inline double rms(std::span<const float> samples) {
    double sum = 0;
    for (const double sample : samples) sum += sample * sample;
    return std::sqrt(sum / static_cast<double>(samples.size()));
}

inline float peak(std::span<const float> samples) {
    float most = 0;
    for (const float sample : samples) most = max(most, abs(sample));
    return most;
}

/// The sharpest corner: the largest second difference. A `tone` of 200 Hz has 0.00034, and cutting it off at its
/// crest gives 0.5.
inline float click(std::span<const float> samples) {
    float most = 0;
    for (size_t i = 2; i < samples.size(); ++i) most = max(most, abs(samples[i] - 2 * samples[i - 1] + samples[i - 2]));
    return most;
}

/// The amplitude of the sine at `hertz`. The samples should hold a whole number of its cycles.
inline double strength(std::span<const float> samples, double hertz, uint32_t rate = abi::mix_rate) {
    double along = 0;
    double across = 0;
    for (size_t i = 0; i < samples.size(); ++i) {
        const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(i) / rate;
        along += samples[i] * std::cos(angle);
        across += samples[i] * std::sin(angle);
    }
    return 2 * std::hypot(along, across) / static_cast<double>(samples.size());
}

/// How many decibels a sine near `hertz` stands above all else. Each 10 ms is fitted by itself, so that a pitch
/// which is a few millionths out does not count as noise.
inline double purity(std::span<const float> samples, double hertz) {
    constexpr size_t piece = abi::mix_rate / 100;
    double signal = 0;
    double noise = 0;
    for (; samples.size() >= piece; samples = samples.subspan(piece)) {
        double cc = 0, ss = 0, cs = 0, xc = 0, xs = 0, xx = 0;
        for (size_t i = 0; i < piece; ++i) {
            const double angle = 2 * std::numbers::pi * hertz * static_cast<double>(i) / abi::mix_rate;
            const double c = std::cos(angle), s = std::sin(angle), x = samples[i];
            cc += c * c, ss += s * s, cs += c * s, xc += x * c, xs += x * s, xx += x * x;
        }
        const double fitted = (xc * xc * ss - 2 * xc * xs * cs + xs * xs * cc) / (cc * ss - cs * cs);
        signal += fitted;
        noise += xx - fitted;
    }
    return 10 * std::log10(signal / noise);
}

} // namespace pipit::test
