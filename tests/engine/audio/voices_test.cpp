#include <gtest/gtest.h>

#include <pipit/base/random.hpp>

#include "support/sound_rig.hpp"

namespace pipit::engine {
namespace {

using namespace test;
using Kind = abi::SoundChangeKind;

/// Sound 1 lasts a second, and sound 2 one frame more.
struct VoicesTest : testing::Test, SoundRig {
    VoicesTest() : SoundRig({pcm_sound(tone(200, 44100, 44100), 44100), pcm_sound(tone(200, 44101, 44100), 44100)}) {}

    uint32_t ticks_left(uint32_t voice) {
        uint32_t ticks = 0;
        for (; playing(voice) && ticks < 1000; ++ticks) end_tick();
        return ticks;
    }
};

TEST_F(VoicesTest, ASoundFinishesOnTheTickThatItsLengthGives) {
    EXPECT_EQ(ticks_left(play({.sound = 1})), 60u);
    EXPECT_EQ(ticks_left(play({.sound = 2})), 61u);
    EXPECT_EQ(ticks_left(play({.sound = 1, .pitch = 2})), 30u);
    EXPECT_EQ(ticks_left(play({.sound = 1, .from = 0.75})), 15u);
    EXPECT_EQ(play({.sound = 1, .from = 1}), 0u);
    EXPECT_EQ(voices.duration(1), 1);
}

TEST_F(VoicesTest, APitchChangeAltersWhatIsLeft) {
    const uint32_t voice = play({.sound = 1});
    run(30);
    EXPECT_EQ(voices.position(voice), 0.5);
    change({Kind::pitch, voice, 0.25f});
    EXPECT_EQ(ticks_left(voice), 120u);
}

TEST_F(VoicesTest, ALoopKeepsExactTimeForAnHour) {
    const uint32_t voice = play({.sound = 1, .loop_start = 0.2, .loop_end = 0.9, .loop = true});
    while (tick < 3600 * 60) voices.begin_tick(++tick, {}, {});
    EXPECT_DOUBLE_EQ(voices.position(voice), 0.6); // 0.2 + 5142 * 0.7 + 0.4
}

TEST_F(VoicesTest, AFadeOutEndsItAndAskingAgainDoesNotPutThatOff) {
    const uint32_t voice = play({.sound = 1, .loop = true});
    uint32_t ticks = 0;
    for (; playing(voice) && ticks < 100; ++ticks) change({Kind::stop, voice, 0, 0.5f}), end_tick();
    EXPECT_EQ(ticks, 30u);
}

TEST_F(VoicesTest, AStaleHandleIsHarmless) {
    const uint32_t old = play({.sound = 1});
    change({Kind::stop, old});
    const uint32_t fresh = play({.sound = 1});
    for (const uint32_t stale : {old, 0u, UINT32_MAX}) {
        change({Kind::stop, stale});
        EXPECT_FALSE(playing(stale));
    }
    EXPECT_TRUE(playing(fresh));
    EXPECT_EQ(play({.sound = 99}), 0u);
}

TEST_F(VoicesTest, TheLeastImportantVoiceGivesWay) {
    const uint32_t tune = music({.sound = 1, .bus = Bus::music});
    const uint32_t loop = play({.sound = 1, .loop = true});
    const uint32_t oldest = play({.sound = 1});
    end_tick();
    const uint32_t minor = play({.sound = 1, .priority = -1});
    for (uint32_t i = 4; i < abi::max_voices; ++i) ASSERT_NE(play({.sound = 1}), 0u);

    EXPECT_EQ(play({.sound = 1, .priority = -2}), 0u);
    EXPECT_NE(play({.sound = 1}), 0u);
    EXPECT_TRUE(!playing(minor) && playing(oldest));
    EXPECT_NE(play({.sound = 1}), 0u);
    EXPECT_TRUE(!playing(oldest) && playing(loop));
    for (int i = 0; i < 300; ++i) EXPECT_NE(play({.sound = 1, .priority = 100}), 0u);
    EXPECT_TRUE(!playing(loop) && playing(tune));
}

TEST_F(VoicesTest, AskingForTheCurrentMusicChangesNothing) {
    const uint32_t first = music({.sound = 1, .bus = Bus::music, .fade_in = 0.5f, .loop = true});
    run(10);
    EXPECT_EQ(music({.sound = 1, .bus = Bus::music, .fade_in = 0.5f, .loop = true}), first);
    const uint32_t second = music({.sound = 2, .bus = Bus::music, .fade_in = 0.5f, .loop = true});
    EXPECT_EQ(ticks_left(first), 30u);
    EXPECT_EQ(music({.sound = 0, .fade_in = 0.1f}), 0u);
    EXPECT_EQ(ticks_left(second), 6u);
}

TEST_F(VoicesTest, APauseHoldsTheGamesSoundsButNotMusicOrMenus) {
    const uint32_t effect = play({.sound = 1});
    const uint32_t jingle = play({.sound = 1, .while_paused = true});
    const uint32_t tune = play({.sound = 1, .bus = Bus::music});
    conditions.game_paused = true;
    end_tick();
    const uint32_t menu = play({.sound = 1});
    run(70);
    EXPECT_FALSE(playing(jingle) || playing(tune) || playing(menu));
    conditions.game_paused = false;
    EXPECT_EQ(ticks_left(effect), 60u);
}

TEST_F(VoicesTest, ASoundBegunInAPauseIsHeldByTheNext) {
    conditions.game_paused = true;
    end_tick();
    const uint32_t motor = play({.sound = 1, .loop = true});
    run(14);
    conditions.game_paused = false;
    run(15);
    conditions.game_paused = true;
    run(20);
    EXPECT_EQ(voices.position(motor), 0.5);
}

TEST_F(VoicesTest, NoArgumentsAndNoSavedBytesCanBreakTheSound) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const float odd[] = {0, -1, 1, 1e-30f, 1e30f, -1e30f, infinity, -infinity, std::nanf(""), 0.3f};
    Random random(3);
    const auto any = [&] { return odd[random.integer(0, 9)]; };
    for (int round = 0; round < 300; ++round) {
        const uint32_t voice = play({.sound = 1,
                                     .from = any(),
                                     .loop_start = any(),
                                     .loop_end = any(),
                                     .volume = any(),
                                     .pan = any(),
                                     .pitch = any(),
                                     .fade_in = any(),
                                     .reach = any(),
                                     .at = {any(), any(), any()},
                                     .placed = random.chance(0.5f),
                                     .loop = random.chance(0.5f)});
        change({Kind(random.integer(0, 12)), random.chance(0.5f) ? voice : round % 5, any(), any(), {any(), any()}});
        const Listener listener{{any(), any()}, {any(), any()}, any(), any()};
        voices.listen(&listener);
        Buffer<std::byte> saved;
        Archive(saved).parts(voices);
        saved[random.integer(0, static_cast<int32_t>(saved.size()) - 1)] = std::byte(random.bits() & 0xff);
        Archive(std::span<const std::byte>(saved)).parts(voices);
        run(1);
    }
    for (const float sample : left) ASSERT_LE(abs(sample), 1);
    EXPECT_GT(peak(left), 0.1f);
}

} // namespace
} // namespace pipit::engine
