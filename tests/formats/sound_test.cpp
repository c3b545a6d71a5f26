#include <gtest/gtest.h>

#include <pipit/base/random.hpp>

#include "formats/sound/adpcm.hpp"
#include "formats/sound/synth.hpp"
#include "support/sound_measures.hpp"

namespace pipit::formats {
namespace {

using namespace test;
using Blob = std::vector<std::byte>;

std::vector<int16_t> decode(const Blob& blob) {
    const CookedSound sound = *read_sound(blob);
    return decode_all(*open_sound(sound, nullptr), sound.info);
}

std::vector<float> floats(std::span<const int16_t> samples) {
    std::vector<float> result;
    for (const int16_t sample : samples) result.push_back(sample / 32768.0f);
    return result;
}

Blob adpcm(const std::vector<int16_t>& samples, uint8_t channels, uint32_t bits) {
    const auto frames = static_cast<uint32_t>(samples.size() / channels);
    return write_sound({Codec::adpcm, channels, 48000, frames, 0, frames}, encode_adpcm(samples, channels, bits));
}

Part steady(Wave wave, std::vector<uint8_t> notes) {
    Part part;
    part.wave = wave;
    part.notes = std::move(notes);
    part[Knob::sustain] = 1;
    return part;
}

Score busy_score() {
    Score score;
    for (uint8_t i = 0; i < 5; ++i) {
        Part& part =
            score.emplace_back(steady(Wave(i), {uint8_t(50 + 7 * i), Part::rest, 60 | Part::chord, 64, Part::hold}));
        for (size_t knob = 1 + i; knob < knob_count; knob += 2)
            part.knobs[knob] = lerp(knob_ranges[knob].least, knob_ranges[knob].most, 0.05f);
        part[Knob::step] = 0.05f;
    }
    return score;
}

TEST(Adpcm, EachBitBuysQuality) {
    std::vector<int16_t> samples = tone(440, 2001);
    for (const int16_t sample : tone(3000, 2001)) samples.push_back(static_cast<int16_t>(sample / 8));
    for (uint32_t bits = 2; bits <= 8; ++bits) {
        const Blob blob = adpcm(samples, 2, bits);
        EXPECT_LT(blob.size(), 48 + samples.size() * (bits + 0.3) / 8);
        const std::vector<float> decoded = floats(decode(blob));
        EXPECT_GT(purity(std::span(decoded).subspan(64, 1920), 440), min(30 + 6 * bits, 70u)) << bits;
        EXPECT_GT(purity(std::span(decoded).subspan(2065, 1920), 3000), 10 + 6 * bits) << bits;
    }
}

TEST(Adpcm, KeepsSilenceAndSurvivesFullScale) {
    std::vector<int16_t> samples(640);
    for (size_t i = 64; i < 320; ++i) samples[i] = i / 32 % 2 ? 32767 : -32768;
    const std::vector<int16_t> decoded = decode(adpcm(samples, 1, 4));
    for (size_t i = 0; i < samples.size(); ++i) ASSERT_NEAR(decoded[i], samples[i], samples[i] == 0 ? 0 : 100) << i;
}

TEST(Adpcm, Seeks) {
    const Blob blob = adpcm(tone(440, 1000), 1, 3);
    const auto decoder = open_sound(*read_sound(blob), nullptr);
    int16_t samples[2];
    int16_t* const channels[] = {samples};
    decoder->seek(999);
    decoder->read(channels, 2);
    EXPECT_EQ(samples[0], decode(blob).back());
    EXPECT_EQ(samples[1], 0);
}

TEST(Synth, PlaysEachWaveInTuneWithLittleAliasing) {
    for (const Wave wave : {Wave::sine, Wave::triangle, Wave::square, Wave::saw}) {
        const std::vector<float> samples = floats(decode(write_synth({steady(wave, {93})}))); // 1760 Hz
        const auto middle = std::span(samples).subspan(2400, 4800);
        EXPECT_GT(strength(middle, 1760), 0.3);
        // The 27th harmonic folds down to here. In a plain square or ramp it would be at -29 dB.
        EXPECT_LT(decibels(strength(middle, 480) / strength(middle, 1760)), -55);
        EXPECT_LT(strength(middle, 0), 0.001);
        EXPECT_EQ(samples.front(), 0);
        EXPECT_NEAR(samples.back(), 0, 0.001);
    }
}

TEST(Synth, HoldsRestsChordsAndRepeatsAShortPart) {
    const Blob blob = write_synth(
        {steady(Wave::sine, {69, Part::hold, Part::rest, 57 | Part::chord, 81}), steady(Wave::sine, {Part::rest, 93})});
    EXPECT_EQ(read_sound(blob)->info.loop_end, 48000u);
    const std::vector<float> samples = floats(decode(blob));
    const auto heard = [&](size_t step) {
        std::vector<int> tones;
        for (const int hertz : {220, 440, 880, 1760}) {
            if (strength(std::span(samples).subspan(step * 12000 + 4800, 4800), hertz) > 0.2) tones.push_back(hertz);
        }
        return tones;
    };
    EXPECT_EQ(heard(0), std::vector({440}));
    EXPECT_EQ(heard(1), std::vector({440, 1760}));
    EXPECT_EQ(heard(2), std::vector<int>());
    EXPECT_EQ(heard(3), std::vector({220, 880, 1760}));
}

TEST(Synth, NotesRingOverTheLoopAndASeekFindsThem) {
    Part part = steady(Wave::sine, {Part::rest, 57});
    part[Knob::release] = 0.2f;
    const Blob blob = write_synth({part});
    const std::vector<int16_t> once = decode(blob);
    const auto decoder = open_sound(*read_sound(blob), nullptr);
    std::vector<int16_t> samples(24000);
    int16_t* const channels[] = {samples.data()};
    decoder->read(channels, 24000);
    decoder->loop_back(0);
    decoder->read(channels, 9600);
    EXPECT_TRUE(std::equal(once.begin() + 24000, once.begin() + 33600, samples.begin()));

    decoder->seek(18001);
    decoder->read(channels, 4800);
    EXPECT_NEAR(strength(floats(std::span(samples).first(4800)), 220), 0.5, 0.005);
}

TEST(Synth, GivesTheSameSamplesOnEveryCpu) {
    const std::vector<int16_t> samples = decode(write_synth(busy_score()));
    EXPECT_GT(rms(floats(samples)), 0.01);
    EXPECT_EQ(hash_bytes(std::as_bytes(std::span(samples))), 10790406362657643677u);
}

TEST(Sound, DamageIsRefusedOrHarmless) {
    Random random(4);
    int refused = 0;
    for (const Blob& whole : {adpcm(tone(440, 100), 2, 4), write_synth(busy_score())}) {
        for (int round = 0; round < 400; ++round) {
            Blob blob = whole;
            const auto place = static_cast<size_t>(random.integer(0, static_cast<int32_t>(blob.size()) - 1));
            blob[place] = std::byte(random.bits() & 0xff);
            if (round % 4 == 0) blob = Blob(whole.begin(), whole.begin() + static_cast<ptrdiff_t>(place));
            const std::optional<CookedSound> sound = read_sound(blob);
            const auto decoder = sound ? open_sound(*sound, nullptr) : nullptr;
            refused += !decoder;
            if (!decoder) continue;
            ASSERT_NE(round % 4, 0) << "it was cut short";
            int16_t samples[2][500];
            int16_t* const channels[] = {samples[0], samples[1]};
            decoder->seek(round * 30);
            decoder->read(channels, 500);
        }
    }
    EXPECT_GT(refused, 200);
}

} // namespace
} // namespace pipit::formats
