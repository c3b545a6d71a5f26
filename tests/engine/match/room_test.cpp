// Finding, joining and leaving a room, and the start and end of its match.

#include "engine/match/match_test.hpp"

namespace pipit::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(MatchTest, ARoomIsListedJoinedAndLeft) {
    seat(3);
    in_tick(*phones[0], [](Match& match, Context&) {
        match.host({.name = "Ann\n\xff\U0010e000's room, which is very long", .seats = 3});
    });
    in_tick(*phones[1], [](Match& match, Context&) { match.search(); });
    play(2 * second);
    in_tick(*phones[1], [](Match& match, Context&) {
        ASSERT_EQ(match.listing_count(), 1);
        const Listing found = match.listing(0);
        EXPECT_EQ(found.name, "Ann's room, which is ver");
        EXPECT_EQ(std::tuple(found.players, found.seats, found.same_build), std::tuple(1, 3, true));
        match.join(found.address, "Bo");
    });
    play(second);
    EXPECT_EQ(join(*phones[2]), MatchCause::none);
    in_tick(*phones[1], [](Match& match, Context&) {
        EXPECT_EQ(match.player_count(), 3);
        EXPECT_EQ(match.name(1), "Bo");
        match.leave();
    });
    play(second);
    in_tick(*phones[0], [](Match& match, Context&) {
        EXPECT_EQ(match.player_count(), 2);
        EXPECT_EQ(match.name(1), "");
        EXPECT_THAT(std::string(match.address()), HasSubstr("10.0.0.1"));
        match.leave();
    });
    ASSERT_TRUE(idle(*phones[2]));
    EXPECT_EQ(phones[2]->seen.cause, MatchCause::host_left);
    play(4 * second);
    for (const auto& phone : phones) EXPECT_EQ(phone->network.address().port, 0) << "it still listens";
}

TEST_F(MatchTest, ARoomsAddressFollowsTheNetwork) {
    seat(1);
    in_tick(*phones[0], [](Match& match, Context&) { match.host(); });
    phones[0]->network.renumber(77);
    play(2 * second);
    in_tick(*phones[0], [](Match& match, Context&) { EXPECT_EQ(match.address(), "10.0.0.77"); });
}

TEST_F(MatchTest, EachRefusalHasItsCauseAndAnotherBuildIsNamed) {
    seat(2);
    ASSERT_TRUE(gather({.seats = 2}));
    Phone& other = add({.launch = {.code_id = 0xabc}});
    EXPECT_EQ(join(other), MatchCause::other_build);
    EXPECT_THAT(explanation(other),
                AllOf(HasSubstr("It has code 0000000000000005"), HasSubstr("this has code 0000000000000abc")));
    Phone& late = add();
    EXPECT_EQ(join(late), MatchCause::full);
    EXPECT_EQ(join(late, "not an address!"), MatchCause::bad_address);
    EXPECT_EQ(join(late, "10.0.0.99"), MatchCause::no_answer);
    in_tick(*phones[0], [](Match& match, Context&) { match.start(); });
    EXPECT_EQ(join(late), MatchCause::started);
    Phone& browser = add({.linked = false});
    EXPECT_EQ(join(browser), MatchCause::no_link);
    EXPECT_FALSE(browser.seen.available);
    EXPECT_EQ(phones[1]->seen.phase, MatchPhase::playing);
}

TEST_F(MatchTest, TheHostWaitsLongerForALargerSnapshot) {
    seat(2);
    in_tick(*phones[0], [](Match&, Context& ctx) {
        std::vector<uint32_t> noise(100'000);
        for (uint32_t& word : noise) word = ctx.random.bits();
        ctx.saves.set("noise", noise);
    });
    ASSERT_TRUE(gather());
    network.conditions = {.delay = 20 * millisecond, .bytes_per_second = 30'000};
    ASSERT_TRUE(start());
    play(2 * second);
    phones[1]->press(duel::cheer);
    play(2 * second);
    EXPECT_EQ(phones[0]->seen.cheers, 1);
}

TEST_F(MatchTest, AllReachTheTickThatEndsTheMatch) {
    network.conditions = poor;
    seat(4);
    ASSERT_TRUE(start());
    phones[3]->press(duel::give_up);
    ASSERT_TRUE(idle(*phones[3]));
    play(2 * second);
    EXPECT_THAT(phones[1]->seen.seats, ElementsAre(Seat::present, Seat::present, Seat::present, Seat::empty));
    phones[2]->press(duel::cheer);
    phones[2]->press(duel::end);
    for (size_t i = 0; i < 3; ++i) {
        ASSERT_TRUE(idle(*phones[i]));
        EXPECT_EQ(phones[i]->seen.cause, MatchCause::ended);
        EXPECT_EQ(phones[i]->lines("cheer").size(), 1u);
    }
}

TEST_F(MatchTest, ATickThatResumesAndLeavesLeavesTheHostUnpaused) {
    seat(2);
    ASSERT_TRUE(gather({.input_delay = 8}) && start());
    for (const auto& phone : phones) {
        phone->in_match = [](Context& ctx) {
            if (ctx.input.pressed(duel::end)) ctx.resume();
        };
    }
    Phone& host = *phones[0];
    host.press(Button::menu);
    play(second);
    ASSERT_TRUE(host.seen.paused);
    host.press(duel::end);
    ASSERT_TRUE(idle(host));
    EXPECT_FALSE(host.seen.paused);
}

class HostThatMovesOn : public MatchTest {
protected:
    /// The host's first word of the end is lost, and it makes its next request at once.
    void expect_the_guest_to_be_told(void (*next)(Match&, Context&)) {
        seat(2);
        ASSERT_TRUE(start());
        play(second);
        Phone& host = *phones[0];
        host.in_match = [&](Context& ctx) {
            host.network.side = 1;
            Match(ctx).leave();
        };
        in_tick(host, next);
        play(5);
        host.network.side = 0;
        ASSERT_TRUE(idle(*phones[1]));
        EXPECT_EQ(phones[1]->seen.cause, MatchCause::ended);
    }
};

TEST_F(HostThatMovesOn, ToItsNextRoomStillTellsItsGuestsOfTheEnd) {
    expect_the_guest_to_be_told([](Match& match, Context&) { match.host(); });
    EXPECT_EQ(join(*phones[1]), MatchCause::none);
}

TEST_F(HostThatMovesOn, ToASearchStillTellsThemAndThenFindsRooms) {
    expect_the_guest_to_be_told([](Match& match, Context&) { match.search(); });
    in_tick(*phones[1], [](Match& match, Context&) { match.host(); });
    play(4 * second);
    in_tick(*phones[0], [](Match& match, Context&) { EXPECT_EQ(match.listing_count(), 1); });
}

} // namespace
} // namespace pipit::test
