#include <gtest/gtest.h>

#include <pipit/base/random.hpp>

#include "support/sound_rig.hpp"

namespace pipit::engine {
namespace {

using namespace test;

/// Lagrange's cubic, as textbooks write it.
double cubic(const int16_t* taps, double t) {
    return -t * (t - 1) * (t - 2) / 6 * taps[0] + (t + 1) * (t - 1) * (t - 2) / 2 * taps[1] -
           (t + 1) * t * (t - 2) / 2 * taps[2] + (t + 1) * t * (t - 1) / 6 * taps[3];
}

TEST(MixKernel, MatchesThePlainFormulaAtEverySpeed) {
    Random random(1);
    for (const uint32_t step : {1u, unit_step / 3, unit_step - 1, unit_step, unit_step + 1, 2 * unit_step - 1,
                                2 * unit_step, 2 * unit_step + 1, 5 * unit_step + 77, max_step}) {
        for (const uint32_t fraction : {0u, unit_step / 7, unit_step - 1}) {
            // No longer than it may read, so that a sanitizer sees any more.
            std::vector<int16_t> samples(samples_read(mix_block, step));
            for (int16_t& sample : samples) sample = static_cast<int16_t>(random.integer(-32768, 32767));
            for (const MixKernel& kernel : usable_mix_kernels()) {
                MixBlock out{};
                out.right[5] = 1;
                kernel.mix({samples.data(), fraction, step, {1, 0.5f}, {0, -0.001f}}, out, 0, mix_block);
                for (uint32_t i = 0; i < mix_block; ++i) {
                    const uint32_t position = fraction + i * step;
                    const double exact = cubic(&samples[position / unit_step], position % unit_step * 0x1p-20) / 32768;
                    ASSERT_NEAR(out.left[i], exact, 2e-6) << kernel.name << ", step " << step << ", frame " << i;
                    ASSERT_NEAR(out.right[i], exact * (0.5 - 0.001 * i) + (i == 5), 2e-6) << kernel.name;
                }
            }
        }
    }
}

TEST(MixKernel, GivesTheSameSamplesOnEveryCpu) {
    for (const MixKernel& kernel : usable_mix_kernels()) {
        Random random(2);
        std::vector<int16_t> noise(3000);
        for (int16_t& sample : noise) sample = static_cast<int16_t>(random.integer(-32768, 32767));
        SoundRig rig({pcm_sound(noise, 44100), pcm_sound(noise, 22050, 2)}, kernel);
        for (uint32_t i = 0; i < 20; ++i) {
            rig.play({.sound = 1 + i % 2,
                      .volume = random.unit(),
                      .pan = random.real(-1, 1),
                      .pitch = random.real(0.2f, 4),
                      .fade_in = random.real(0, 0.1f),
                      .loop = i % 3 == 0});
            rig.run(1);
        }
        EXPECT_EQ(hash_bytes(std::as_bytes(std::span(rig.left))), 17740310224039995259u) << kernel.name;
    }
}

TEST(MixKernel, ResamplesCleanly) {
    for (const auto& [hertz, decibels] : {std::pair(1000, 85), std::pair(5000, 50), std::pair(10000, 26)}) {
        SoundRig rig({pcm_sound(tone(hertz, 44100, 44100), 44100)});
        rig.play({.sound = 1});
        rig.run(12);
        EXPECT_GT(purity(rig.last(6), hertz), decibels) << hertz << " Hz";
    }
}

} // namespace
} // namespace pipit::engine
