#include <gtest/gtest.h>

#include <algorithm>

#include "support/allocations.hpp"
#include "support/sound_rig.hpp"

namespace pipit::engine {
namespace {

using namespace test;
using Kind = abi::SoundChangeKind;

/// A 200 Hz tone's own corners are 0.00034, and a ramp of 512 frames adds 0.001 to them.
constexpr float no_click = 0.002f;

enum : uint32_t { low = 1, high, flat, streamed, wide, blip, rising };

std::vector<Blob> sounds() {
    std::vector<int16_t> stereo = tone(200, 4800);
    std::ranges::copy(tone(1000, 4800), std::back_inserter(stereo));
    std::vector<int16_t> ramp(96000);
    for (size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<int16_t>(i / 3);
    return {pcm_sound(tone(200, 4800)),
            pcm_sound(tone(1000, 4800)),
            pcm_sound(std::vector<int16_t>(4800, 16384)),
            pcm_sound(tone(200, 6 * 8000, 8000), 8000),
            pcm_sound(stereo, 48000, 2),
            pcm_sound(std::vector<int16_t>(50, 16384)),
            pcm_sound(ramp)};
}

struct MixerTest : testing::Test, SoundRig {
    MixerTest() : SoundRig(sounds()) {}

    /// How many seconds into `rising` the last frame was.
    [[nodiscard]] double seconds_heard() const { return left.back() * 32768.0 * 3 / 48000; }
};

TEST_F(MixerTest, AnAttackIsNotFaded) {
    run(3);
    play({.sound = flat});
    run(8);
    const size_t first = 3 * tick_frames + delay;
    for (size_t i = 0; i < left.size(); ++i) ASSERT_EQ(left[i], i >= first && i < first + 4800 ? 0.5f : 0) << i;
    EXPECT_EQ(left, right);
}

TEST_F(MixerTest, NoChangeClicks) {
    const uint32_t voice = play({.sound = low, .loop = true});
    const abi::SoundChange changes[] = {{Kind::volume, voice, 0},
                                        {Kind::volume, voice, 1},
                                        {Kind::bus_volume, 0, 0},
                                        {Kind::bus_volume, 0, 1},
                                        {Kind::master_volume, 0, 0},
                                        {Kind::master_volume, 0, 1},
                                        {Kind::pan, voice, 1},
                                        {Kind::pan, voice, 0},
                                        {Kind::pause, voice, 1},
                                        {Kind::pause, voice, 0},
                                        {Kind::place, voice, 0, 0, {9999, 0}},
                                        {Kind::place, voice, 0, 0, {160, 240}},
                                        {Kind::stop, voice}};
    run(1);
    bool on = true;
    for (const abi::SoundChange& one : changes) {
        change(one);
        run(4);
        EXPECT_NEAR(peak(last(2)), (on = !on) ? 0.5 : 0, 0.001) << &one - changes;
    }
    EXPECT_LT(click(std::span(left).subspan(delay + 2)), no_click);
}

TEST_F(MixerTest, AStolenVoiceFadesOut) {
    play({.sound = low, .priority = -1, .loop = true});
    run(1);
    for (uint32_t i = 0; i < abi::max_voices; ++i) play({.sound = high, .volume = 0, .loop = true});
    run(2);
    EXPECT_EQ(peak(last(1)), 0);
    EXPECT_LT(click(std::span(left).subspan(delay + 2)), no_click);
}

TEST_F(MixerTest, AFadeIsAStraightLine) {
    const uint32_t voice = play({.sound = flat, .loop = true});
    run(1);
    change({Kind::volume, voice, 0, 1});
    run(61);
    for (uint32_t i = 0; i < 48000; ++i) ASSERT_NEAR(left[tick_frames + delay + i], 0.5 * (1 - i / 48000.0), 1e-4);
}

TEST_F(MixerTest, LoopsHaveNoSeamAtAnyPitch) {
    for (const uint32_t sound : {low, streamed}) {
        for (const float pitch : {1.0f, 0.73f, 2.5f, 8.0f}) {
            for (const double end : {0.015, 0.1}) { // One cycle, and many.
                const uint32_t voice =
                    play({.sound = sound, .loop_start = 0.01, .loop_end = end, .pitch = pitch, .loop = true});
                run(20);
                EXPECT_GT(purity(last(18), 200 * pitch), 75) << sound << " " << pitch << " " << end;
                change({Kind::stop, voice});
            }
        }
    }
}

TEST(Stream, ATinyLoopIsNotSoughtOnEachLap) {
    /// Each sample is the number of its frame.
    struct Counting : formats::SoundDecoder {
        int16_t next = 0;
        uint32_t seeks = 0;

        void read(int16_t* const* channels, uint32_t frames) override {
            for (uint32_t i = 0; i < frames; ++i) channels[0][i] = channels[1][i] = next++;
        }
        void seek(uint32_t frame) override { next = static_cast<int16_t>(frame), ++seeks; }
    };
    for (const uint32_t length : {1u, 7u, 128u}) {
        for (const uint32_t first : {0u, 300u, 299 + length}) {
            auto decoder = std::make_unique<Counting>();
            const Counting& counted = *decoder;
            Stream stream(1, std::move(decoder));
            stream.start({300, 300 + length, true}, first);
            for (uint32_t frame = first; frame < 2000; ++frame, stream.skip(1)) {
                const int32_t wanted = static_cast<int32_t>(frame < 300 ? frame : 300 + (frame - 300) % length);
                for (const int16_t* channel : stream.window(20)) ASSERT_EQ(channel[1], wanted);
            }
            EXPECT_EQ(counted.seeks, 2u);
        }
    }
}

TEST_F(MixerTest, ACrossfadeKeepsThePowerLevel) {
    music({.sound = streamed, .bus = Bus::music, .fade_in = 1, .loop = true});
    run(3);
    EXPECT_NEAR(peak(last(3)), 0.5, 0.001) << "the first music starts at once";
    music({.sound = high, .bus = Bus::music, .fade_in = 1, .loop = true});
    for (int i = 0; i < 21; ++i) {
        run(3);
        EXPECT_NEAR(decibels(rms(last(3)) / (0.5 / std::sqrt(2))), 0, 0.1);
    }
    EXPECT_LT(strength(last(3), 200), 0.001);
}

TEST_F(MixerTest, TheLimiterHoldsFullScaleWithoutDistortion) {
    for (int i = 0; i < 16; ++i) play({.sound = low, .loop = true});
    run(30);
    EXPECT_GT(peak(last(20)), 0.97f);
    EXPECT_LE(peak(left), 1);
    EXPECT_GT(purity(last(20), 200), 70);
    change({Kind::bus_volume, 0, 1.0f / 16});
    run(60);
    EXPECT_NEAR(peak(last(3)), 0.5, 1e-4);
}

TEST_F(MixerTest, TheLimiterRecoversInASilence) {
    uint32_t loud[16];
    for (uint32_t& voice : loud) voice = play({.sound = low, .loop = true});
    run(10);
    for (const uint32_t voice : loud) change({Kind::stop, voice});
    run(60);
    EXPECT_EQ(peak(last(50)), 0);
    play({.sound = low, .loop = true});
    run(4);
    EXPECT_NEAR(peak(last(2)), 0.5, 1e-3);
}

TEST_F(MixerTest, StereoKeepsItsSides) {
    play({.sound = wide, .loop = true});
    run(6);
    EXPECT_NEAR(strength(last(3), 200), 0.5, 0.001);
    EXPECT_LT(strength(last(3), 1000), 0.001);
    EXPECT_NEAR(strength(std::span(right).last(2400), 1000), 0.5, 0.001);
}

TEST_F(MixerTest, APlacedSoundIsHeardFromItsSideAndDistance) {
    const uint32_t voice = play({.sound = flat, .loop = true});
    const auto hear = [&](SoundPlace at) {
        change({Kind::place, voice, 0, 0, at});
        run(2);
        return Vec2{left.back(), right.back()} * 2;
    };
    end_tick();
    EXPECT_EQ(hear({160, 240}), Vec2(1, 1)) << "the listener starts in the middle of the canvas";
    const Vec2 edge = hear({320, 240});
    EXPECT_GT(edge.y, 1.5f * edge.x);
    EXPECT_NEAR(dot(edge, edge), 2, 0.001);

    const Listener turned{.at = {0, 0, 10}, .right = {0, 0, -5}, .full_within = 2, .silent_beyond = 100};
    voices.listen(&turned);
    EXPECT_EQ(hear({8, 0, 10}), Vec2(0.25f, 0.25f));
    const Vec2 beside = hear({0, 0, 30});
    EXPECT_GT(beside.x, 10 * beside.y);
    EXPECT_EQ(hear({0, 101, 10}), Vec2());
}

TEST_F(MixerTest, ThePlayersMusicSilencesOursButNotEffects) {
    music({.sound = low, .bus = Bus::music, .loop = true});
    play({.sound = high, .bus = Bus::speech, .loop = true});
    const auto hear = [&] { return run(6), Vec2{float(strength(last(3), 200)), float(strength(last(3), 1000))}; };
    conditions.players_music = true;
    EXPECT_LT(distance(hear(), {0, 0.5f}), 0.001f);
    change({Kind::own_music, 0, 1});
    EXPECT_LT(distance(hear(), {0.5f, 0.5f}), 0.01f);
}

TEST_F(MixerTest, ASuspensionOrACallSilencesItAndItResumesInPlace) {
    play({.sound = rising});
    run(30);
    playback.suspend();
    pull(96000);
    EXPECT_EQ(peak(last(118)), 0);
    run(30);
    EXPECT_NEAR(seconds_heard(), 1, 0.015);
    conditions.interrupted = true;
    run(120);
    EXPECT_EQ(peak(last(118)), 0);
    conditions.interrupted = false;
    run(30);
    EXPECT_NEAR(seconds_heard(), 1.5, 0.025);
    EXPECT_LT(click(left), no_click);
}

TEST_F(MixerTest, ADeviceThatComesLateJoinsInWhereTheGameIs) {
    play({.sound = rising});
    for (int i = 0; i < 60; ++i) play({.sound = blip}), end_tick();
    playback.mixer().reopen();
    run(30);
    EXPECT_NEAR(seconds_heard(), 1.5, 0.002);
    EXPECT_LT(click(left), no_click) << "and plays nothing stale";
}

TEST_F(MixerTest, TooManyOrdersLoseNoVoice) {
    std::vector<uint32_t> crowd(255);
    for (uint32_t& voice : crowd) voice = play({.sound = flat, .loop = true});
    for (const uint32_t voice : crowd) change({Kind::volume, voice, 0, 0.2f});
    play({.sound = rising});
    for (int i = 0; i < 12; ++i) end_tick();
    run(18);
    EXPECT_NEAR(seconds_heard(), 0.5, 0.002);
}

TEST_F(MixerTest, ARestoredStatePlaysFromItsPlaceAndATickRunTwiceIsHeardOnce) {
    play({.sound = rising});
    run(30);
    Buffer<std::byte> saved;
    Archive(saved).parts(voices);
    const auto restore = [&] { Archive(std::span<const std::byte>(saved)).parts(voices), tick = 30; };
    play({.sound = flat, .volume = 0.5f});
    run(2);

    restore();
    play({.sound = flat, .volume = 0.5f});
    while (tick < 32) voices.begin_tick(++tick, {}, {});
    run(2);
    const auto steps = (34 * 800 - delay) / 3;
    EXPECT_NEAR(left.back(), 0.25 + steps / 32768.0, 1e-4);
    EXPECT_LT(click(last(3)), 1e-4);

    restore();
    run(3);
    EXPECT_NEAR(seconds_heard(), 0.55, 0.002);
    EXPECT_LT(click(last(4)), no_click);
}

TEST_F(MixerTest, ARhythmStaysEvenWhateverTheDevicePulls) {
    for (const uint32_t size : {128u, 441u, 512u, 1024u, 4096u}) {
        left.clear();
        for (uint32_t i = 1; i <= 300; ++i) {
            if (i % 3 == 0) play({.sound = blip});
            end_tick();
            while (left.size() < i * tick_frames) pull(size);
        }
        std::vector<int> onsets;
        for (size_t i = 1; i < left.size(); ++i) {
            if (left[i] > 0 && left[i - 1] == 0) onsets.push_back(static_cast<int>(i));
        }
        EXPECT_GE(onsets.size(), 98u) << size;
        // Within 4 ms, once it has learnt how late the ticks can be.
        for (size_t i = 30; i < onsets.size(); ++i) EXPECT_NEAR(onsets[i] - onsets[i - 1], 2400, 192) << size;
        run(10);
    }
}

TEST_F(MixerTest, ASteadyTickAllocatesNothing) {
    const uint32_t tune = play({.sound = streamed, .from = 5.9, .loop = true});
    play({.sound = high});
    run(1);
    float out[2 * tick_frames];
    const uint64_t before = allocation_count();
    for (int i = 0; i < 100; ++i) {
        for (int j = 0; j < 60; ++j) play({.sound = high});
        change({Kind::volume, tune, static_cast<float>(i % 2)});
        end_tick();
        playback.mixer().pull(out, tick_frames);
    }
    EXPECT_EQ(allocation_count(), before);
}

} // namespace
} // namespace pipit::engine
