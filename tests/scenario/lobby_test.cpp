// The ready-made lobby, as players on several devices use it.

#include <fmt/format.h>

#include "scenario/party_rig.hpp"

namespace pipit::test {
namespace {

class LobbyScreen : public PartyRig {
protected:
    /// The lines with which a player joins at a typed address.
    static std::string join_at(int player, const std::string& address) {
        const std::string who = "player " + std::to_string(player);
        return who + " tap \"Address\"\n" + who + " press key:enter\n" + who + " type " + address + "\n" + who +
               " enter\n" + who + " tap \"Join\"\n";
    }
};

TEST_F(LobbyScreen, FingersNameAPlayerAndStartAMatch) {
    EXPECT_EQ(play("players 2\ndevice pocket-pc\ntap \"Name\"\ntype Robin\nenter\n+5 tap \"Host\"\n"
                   "wait until text \"Address: 10.0.0.1\"\ntap \"Start\"\n+9 expect playing == false\n"
                   "player 2 tap \"Robin (1 of 3)\"\nplayer 2 wait until text \"Robin (host)\"\n"
                   "player 2 expect no text \"Start\"\ntap \"Start\"\nplayer 2 wait until text \"I am Player 2\"\n"
                   "expect text \"I am Robin\"\nexpect no text \"Leave\"\nexpect save pipit.name Robin\n"
                   "player 2 expect no save pipit.name\n"
                   "press b\nplayer 2 wait until text \"The match is over.\"\nplayer 2 tap \"OK\"\n"
                   "player 2 expect text \"Searching...\"\nexpect idle == true"),
              "");
}

TEST_F(LobbyScreen, AKeypadAKeyboardAndAGamepadEachHostAndJoin) {
    const char* const hands[][3] = {
        {"series60", "num8", "num5"}, {"desktop", "key:down", "key:enter"}, {"handheld", "pad:down", "pad:south"}};
    for (const auto& [device, down, fire] : hands) {
        EXPECT_EQ(play(fmt::format("players 2\ndevice {0}\n2 press {2}\nplayer 2 wait until text \"10.0.0.1\"\n"
                                   "player 2 press {1}\nplayer 2 press {2}\nwait until text \"Player 2\"\npress {2}\n"
                                   "player 2 wait until playing == true",
                                   device, down, fire)),
                  "")
            << device;
    }
}

TEST_F(LobbyScreen, ATypedAddressJoinsOrSaysWhyNot) {
    EXPECT_EQ(play("players 2\ntap \"Host\"\n" + join_at(2, "10.0.0.1") +
                   "wait until text \"Player 2\"\nplayer 2 wait until save pipit.address 10.0.0.1"),
              "");
    EXPECT_EQ(play("players 2\n" + join_at(2, "robin") +
                   "player 2 wait until text \"That is not an address.\"\nplayer 2 tap \"OK\"\n"
                   "player 2 expect text \"robin\""),
              "");
    EXPECT_EQ(play("players 2\n" + join_at(2, "10.0.0.9") +
                   "player 2 expect text \"Joining...\"\nplayer 2 wait until text \"Nobody\""),
              "");
}

TEST_F(LobbyScreen, ALatecomerIsToldWhy) {
    EXPECT_EQ(play(std::string("players 4\n") + in_room + "player 3 tap \"(2 of 3)\"\nwait until text \"Player 3\"\n" +
                   join_at(4, "10.0.0.1") + "player 4 wait until text \"That game is full.\""),
              "");
    EXPECT_EQ(play(std::string("players 3\n") + in_room + start_match + join_at(3, "10.0.0.1") +
                   "player 3 wait until text \"started.\""),
              "");
}

TEST_F(LobbyScreen, LeavingFreesTheSeatOrClosesTheRoom) {
    const std::string room = std::string("players 2\n") + in_room;
    EXPECT_EQ(play(room + "player 2 tap \"Leave\"\nwait until no text \"Player 2\" within 1s\n"
                          "player 2 wait until text \"(1 of 3)\""),
              "");
    EXPECT_EQ(play(room + "press back\nplayer 2 wait until text \"The host has left.\" within 1s\n"
                          "press back\nexpect idle == true\nexpect no text \"Multiplayer\""),
              "");
    EXPECT_EQ(play(room + "partition 2\nplayer 2 wait until text \"The connection was lost.\""), "");
}

TEST_F(LobbyScreen, APageThatOpensOverTheRoomCostsNobodyTheirSeat) {
    const std::string room = std::string("players 2\n") + in_room;
    for (const char* who : {"player 1", "player 2"}) {
        EXPECT_EQ(play(room + fmt::format("{0} players_music on\n{0} wait until text \"Your music\"\nwait 1s\n"
                                          "{0} tap \"My music\"\nexpect text \"Player 2\"\n{1}",
                                          who, start_match)),
                  "")
            << who;
    }
    EXPECT_EQ(play(room + "player 2 players_music on\nplayer 2 wait until text \"Your music\"\npress back\nwait 1s\n"
                          "player 2 tap \"My music\"\nplayer 2 wait until text \"The host has left.\" within 1s"),
              "");
    EXPECT_EQ(play("players_music on\nwait until text \"Your music\"\nwait until idle == true within 1s"), "");
}

TEST_F(LobbyScreen, OpensInTheTickThatEndsAMatchButNotInAnother) {
    EXPECT_EQ(play(std::string("players 2\n") + in_room + start_match +
                   "press key:l\nwait 1s\nexpect no text \"Multiplayer\"\nexpect playing == true\n"
                   "press key:r\nwait 1s\nexpect text \"Multiplayer\"\nplayer 2 tap \"OK\"\n" +
                   in_room + start_match),
              "");
}

TEST_F(LobbyScreen, ANameOfSpacesIsNoName) {
    EXPECT_EQ(play(std::string("players 2\ndevice desktop\ntap \"Name\"\ntype \"  \"\nenter\n") + in_room +
                   "expect text \"Player 1 (host)\"\nwait until save pipit.name"),
              "");
}

TEST_F(LobbyScreen, AHostThatIsKilledInItsRoomResumesAtTheList) {
    EXPECT_EQ(play("tap \"Host\"\nwait until text \"Your game\"\nsuspend\n+1s kill\nwait until text \"Searching...\"\n"
                   "expect wakes == 1"),
              "");
}

TEST_F(LobbyScreen, AnotherBuildIsMarkedAndRefused) {
    platform::link::SimulatedNetwork network;
    std::vector<std::unique_ptr<platform::Run>> runs;
    for (const char* script :
         {"tap \"Host\"\nwait 1min",
          "tap \"(another version)\"\nwait until text \"The host has another\"\nexpect text \"0000000000000001\""}) {
        read(script);
        plan.code_id = runs.size() + 1;
        platform::Run::Setup linked = setup();
        linked.link = network.add().api();
        runs.emplace_back(platform::Run::open(plan, linked))->start();
    }
    for (int64_t now = 0; !runs[1]->over(); now += second / 60) {
        network.advance(now);
        for (const auto& run : runs) run->frame(now);
    }
    EXPECT_FALSE(runs[1]->finish().failed) << log;
}

TEST_F(LobbyScreen, SaysSoWhereThereIsNoLink) {
    struct Watched : Foyer {
        void tick(Context& ctx) override {
            Foyer::tick(ctx);
            if (menu.find("This version of the game cannot connect to other devices.") && !menu.find("Host"))
                ctx.log.info("said so");
        }
    };
    plan.ticks = 1;
    EXPECT_FALSE(simulate<Watched>().failed);
    EXPECT_EQ(log, "said so\n");
}

} // namespace
} // namespace pipit::test
