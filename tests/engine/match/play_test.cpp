// A match under way: keeping in step, prediction, and what a tick sees and does.

#include "engine/match/match_test.hpp"
#include "engine/match/timeline.hpp"
#include "support/allocations.hpp"

namespace pipit::test {
namespace {

using abi::EventKind;
using engine::match::max_prediction;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(MatchTest, FourPlayForAnHourOnAPoorNetworkInStepAndUnderFiveKilobytesASecond) {
    network.conditions = poor;
    for (const int64_t clock_error : {0, 2000, -2000, 300}) add({.clock_error = clock_error});
    ASSERT_TRUE(start());
    hands = Players();
    constexpr uint64_t seconds = PIPIT_LONG_MATCH;
    play(seconds * second);

    expect_agreement();
    for (const auto& phone : phones) {
        // Nobody was ever benched, and the game seldom stood still.
        EXPECT_GE(phone->lines("state").size() + 2, phones[0]->lines("state").size());
        EXPECT_GT(phone->seen.tick, seconds * second * 99 / 100);
        const platform::link::Traffic& traffic = phone->network.traffic();
        EXPECT_LT(traffic.bytes_sent / seconds, 5000u);
        EXPECT_LT(traffic.bytes_received / seconds, 5000u);
        std::printf("%llu ticks, %llu B/s sent, %llu B/s received\n", static_cast<unsigned long long>(phone->seen.tick),
                    static_cast<unsigned long long>(traffic.bytes_sent / seconds),
                    static_cast<unsigned long long>(traffic.bytes_received / seconds));
    }
}

TEST_F(MatchTest, TwoRestlessThumbsEachStayUnderFiveKilobytesASecondToo) {
    network.conditions = poor;
    seat(4);
    ASSERT_TRUE(start());
    Thumbs thumbs[] = {Thumbs(1), Thumbs(2), Thumbs(3), Thumbs(4)};
    hands = [&](Phone& phone, size_t index) { thumbs[index].move(phone); };
    constexpr uint64_t seconds = 120;
    play(seconds * second);
    expect_agreement();
    EXPECT_GT(phones[0]->seen.tick, seconds * second * 98 / 100);
    EXPECT_LT(phones[0]->network.traffic().bytes_sent / seconds, 5000u);
}

TEST_F(MatchTest, ClocksThatDriftKeepInStep) {
    network.conditions = {.delay = 80 * millisecond, .jitter = 10 * millisecond};
    for (const int64_t clock_error : {0, 10'000, -10'000}) add({.clock_error = clock_error});
    ASSERT_TRUE(start());
    play(10 * second);
    for (int round = 0; round < 60; ++round) {
        play(second);
        for (const auto& phone : phones) {
            ASSERT_NEAR(static_cast<double>(phone->seen.tick), static_cast<double>(phones[0]->seen.tick), 3) << round;
            ASSERT_EQ(phone->look().waiting_for, 0u);
        }
    }
}

TEST_F(MatchTest, ACorrectionThatArrivesWhenPredictionIsAtItsLimitStillRollsBack) {
    seat(2);
    ASSERT_TRUE(start());
    play(second);
    Phone& host = *phones[0];
    Phone& guest = *phones[1];
    host.network.side = 1;
    play(4);
    guest.press(duel::cheer);
    ASSERT_TRUE(play_until([&] { return host.look().waiting_for == 2; }));
    EXPECT_EQ(host.look().predicted, static_cast<int32_t>(max_prediction));
    EXPECT_EQ(host.seen.cheers, 0);
    const uint64_t stopped_at = host.seen.tick;
    play(2);
    EXPECT_EQ(host.seen.tick, stopped_at);

    host.network.side = 0;
    ASSERT_TRUE(play_until([&] { return host.seen.tick != stopped_at || host.seen.cheers != 0; }));
    EXPECT_EQ(host.seen.cheers, 1);
    EXPECT_EQ(host.seen.seats[1], Seat::present);
    play(5 * second);
    expect_agreement();
}

TEST_F(MatchTest, AGuestShowsTheHostsCanvasAndItsTouchesLandThere) {
    add();
    const abi::Screen wide{.width = 1280, .height = 320, .dpi = 400, .safe = {40, 0, 1280, 320}, .controls = 1};
    Phone& guest = add({.launch = {.seed = 9, .code_id = 5}, .screen = wide});
    ASSERT_TRUE(start());
    EXPECT_EQ(guest.seen.canvas_size, (Vec2{320, 640}));
    EXPECT_EQ(guest.status().view, (PixelRect{560, 0, 720, 320}));
    guest.send({.kind = EventKind::touch_down, .position = {600, 80}});
    play(5 * second);
    EXPECT_EQ(phones[0]->seen.fingers[1], (Vec2{80, 160}));
    EXPECT_EQ(guest.seen.fingers[0], Vec2{});
    EXPECT_EQ(phones[0]->look().player, 0);
    EXPECT_EQ(guest.look().player, 1);
    EXPECT_THAT(guest.lines("began"), ElementsAre("began with 2"));
    expect_agreement();

    phones[0]->press(duel::end);
    ASSERT_TRUE(idle(guest));
    EXPECT_EQ(guest.status().view, (PixelRect{0, 0, 1280, 320}));
    EXPECT_EQ(guest.look().player, 0);
}

TEST_F(MatchTest, AnyPlayerPausesAndResumesAllButLosingTheFocusDoesNot) {
    network.conditions = poor;
    seat(3);
    ASSERT_TRUE(start());
    const auto expect_paused = [&](bool paused) {
        play(2 * second);
        for (const auto& phone : phones) EXPECT_EQ(phone->seen.paused, paused);
    };
    phones[0]->send({.kind = EventKind::focus, .on = false});
    expect_paused(false);
    phones[1]->press(Button::menu);
    expect_paused(true);
    phones[2]->press(Button::fire);
    expect_paused(false);
    expect_agreement();
}

TEST_F(MatchTest, AsPlayerLendsTheFirstPlaceToAnotherSeat) {
    seat(2);
    ASSERT_TRUE(start());
    bool amended = false;
    phones[0]->in_match = [&](Context& ctx) {
        {
            const AsPlayer as(ctx, 1);
            if (!ctx.input.touches().empty()) ctx.amend_input().pad_axes[0] = INT16_MAX;
        }
        amended |= ctx.input.player(1).direction().x == 1 && ctx.input.direction().x == 0;
        (&ctx.amend_input())[1].pad_axes[0] = 0;
    };
    phones[1]->send({.kind = EventKind::touch_down, .position = {9, 9}});
    play(second);
    EXPECT_TRUE(amended);
}

TEST_F(MatchTest, EffectsHappenOnceThoughTicksRunManyTimes) {
    network.conditions = poor;
    seat(3);
    ASSERT_TRUE(start());
    size_t runs = 0;
    phones[1]->in_match = [&](Context& ctx) { runs += ctx.input.player(1).pressed(duel::cheer); };
    float loudest = 0;
    int starts = 0;
    float last = 0;
    hands = [&, players = Players()](Phone& phone, size_t index) mutable {
        players(phone, index);
        float samples[2 * 800];
        if (index != 1) return;
        phone.speaker().pull(samples, 800);
        loudest = max(loudest, samples[0]);
        starts += std::exchange(last, samples[0]) < 0.01f && samples[0] >= 0.01f;
    };
    play(2 * second);
    for (const size_t player : {1, 2, 1}) {
        phones[player]->press(duel::cheer);
        play(2 * second);
    }
    EXPECT_GT(runs, 4u);
    EXPECT_EQ(starts, 3);
    EXPECT_LT(loudest, 0.3f);
    for (const auto& phone : phones) {
        EXPECT_EQ(phone->lines("cheer").size(), 3u);
        EXPECT_EQ(phone->lines("cheer"), phones[0]->lines("cheer"));
        EXPECT_EQ(std::ranges::count(phone->acts, abi::DeviceAction::vibrate), 3);
        EXPECT_EQ(std::ranges::count(phone->acts, abi::DeviceAction::copy), 3);
    }
    EXPECT_EQ(phones[0]->stored_cheers(), 3);
}

TEST_F(MatchTest, SavingAndQuittingWaitUntilTheirTickIsConfirmed) {
    network.conditions = {.delay = 30 * millisecond};
    seat(2);
    ASSERT_TRUE(start());
    play(second);
    Phone& host = *phones[0];
    phones[1]->network.side = 1;
    play(6);
    host.press(duel::cheer);
    host.press(duel::quit);
    play(30);
    EXPECT_EQ(host.seen.cheers, 1);
    EXPECT_EQ(host.stored_cheers(), -1);
    EXPECT_THAT(host.acts, IsEmpty());
    EXPECT_FALSE(host.status().over);
    phones[1]->network.side = 0;
    ASSERT_TRUE(play_until([&] { return host.status().over; }));
    host.finish();
    EXPECT_EQ(host.stored_cheers(), 1);
    EXPECT_TRUE(play_until([&] { return phones[1]->status().over; }));
}

TEST_F(MatchTest, EachDeviceKeepsItsPlayersVolume) {
    seat(3);
    phones[0]->ask([](Match&, Context& ctx) { ctx.saves.set("pipit.effects", 0.5f); });
    phones[1]->ask([](Match&, Context& ctx) { ctx.saves.set("pipit.effects", 0.0f); });
    play(2);
    ASSERT_TRUE(start());
    float loudest[3]{};
    hands = [&](Phone& phone, size_t index) {
        float samples[2 * 800];
        phone.speaker().pull(samples, 800);
        loudest[index] = max(loudest[index], samples[0]);
    };
    play(second);
    phones[0]->press(duel::cheer);
    play(second);
    EXPECT_GT(loudest[2], 0.1f);
    EXPECT_EQ(loudest[1], 0);
    EXPECT_NEAR(loudest[0], loudest[2] / 4, 0.001f);
}

TEST_F(MatchTest, AGuestPlaysWithTheHostsSavesAndGetsItsOwnGameBack) {
    seat(2);
    Phone& host = *phones[0];
    Phone& guest = *phones[1];
    in_tick(host, [](Match&, Context& ctx) { ctx.saves.set("cheers", 10); });
    // The disk refuses it for now, so the store will write in the middle of the match.
    guest.storage.set_full(true);
    in_tick(guest, [](Match&, Context& ctx) { ctx.saves.set("cheers", 500); });
    ASSERT_TRUE(start());
    guest.press(duel::cheer);
    play(second);
    guest.storage.set_full(false);
    guest.tell(EventKind::suspend);
    guest.tell(EventKind::resume);
    play(5 * second);
    EXPECT_EQ(guest.seen.cheers, 11);
    EXPECT_EQ(guest.stored_cheers(), 500);
    expect_agreement();

    guest.press(duel::end);
    ASSERT_TRUE(idle(guest) && idle(host));
    EXPECT_EQ(std::pair(host.seen.cause, guest.seen.cause), std::pair(MatchCause::ended, MatchCause::ended));
    EXPECT_EQ(std::pair(host.seen.cheers, guest.seen.cheers), std::pair(11, 0));
    in_tick(guest, [](Match&, Context& ctx) { ctx.saves.set("cheers", ctx.saves.get("cheers", 0) + 1); });
    play(second);
    EXPECT_EQ(std::pair(host.stored_cheers(), guest.stored_cheers()), std::pair(int64_t{11}, int64_t{501}));
    EXPECT_TRUE(start()) << "a second match";
}

TEST_F(MatchTest, AFaultThatIsLoggedOnlyOnceIsNotLostInAPrediction) {
    network.conditions = poor;
    seat(2);
    ASSERT_TRUE(start());
    play(second);
    phones[1]->in_match = [](Context& ctx) { static_cast<void>(ctx.input.down("jump")); };
    play(second);
    EXPECT_THAT(phones[1]->lines("game.toml"), ElementsAre(HasSubstr("no action 'jump'")));
}

TEST_F(MatchTest, ASteadyMatchAllocatesNothing) {
    network.conditions = poor;
    seat(4);
    ASSERT_TRUE(start());
    hands = Players();
    for (const auto& phone : phones) phone->said.reserve(1 << 16);
    play(30 * second);
    const uint64_t before = allocation_count();
    play(10 * second);
    EXPECT_EQ(allocation_count(), before);
}

} // namespace
} // namespace pipit::test
