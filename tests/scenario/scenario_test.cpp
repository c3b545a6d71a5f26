// Scripts, from their text to what a game sees, played in this process.

#include <pipit/base/format.hpp>

#include "commands/launch.hpp"
#include "engine/rig.hpp"
#include "support/sound_rig.hpp"
#include "tools/folder_test.hpp"

namespace pipit::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Shows a script all that it sees of the phone.
struct Witness : Game {
    static inline int32_t frames = 0;

    Screen screen;
    int32_t ticks = 0;
    int32_t launches = 0;
    int32_t wakes = 0;
    int32_t quick_presses = 0; ///< Those that began and ended within a tick.
    bool interrupted = false;
    bool players_music = false;
    Vec2 tapped;

    void start(Context& ctx) override {
        launches = ctx.saves.get("launches", 0) + 1;
        ctx.saves.set("launches", launches);
    }
    void tick(Context& ctx) override {
        ++ticks;
        screen = ctx.screen;
        wakes += ctx.woke();
        interrupted = ctx.audio.interrupted();
        players_music = ctx.audio.players_music();
        quick_presses += ctx.input.pressed(Button::b) && ctx.input.released(Button::b);
        if (const auto tap = ctx.input.gesture(GestureKind::tap)) tapped = tap->position;
        if (ctx.input.pressed(Button::fire)) ctx.audio.play(ctx.assets.sound("beep"));
        if (ctx.input.pressed(Button::a)) ctx.device.keep_awake(true);
        if (ticks == 50) ctx.device.vibrate(0.03f);
    }
    void draw(Canvas& canvas) const override {
        ++frames;
        canvas.text("Play", {.at = {100, 200}, .anchor = Anchor::center});
        canvas.text("Players may Play again", {.at = {10, 300}});
        canvas.text("Unseen", {.at = {10, -40}});
        if (ticks >= 30) canvas.text("Ready", {.at = {200, 50}, .anchor = Anchor::center});
    }
    void expose(ExposedValues& values) const override {
        values("ticks", ticks);
        values("launches", launches);
        values("wakes", wakes);
        values("quick_presses", quick_presses);
        values("interrupted", interrupted);
        values("players_music", players_music);
        values("width", screen.size.x);
        values("safe_bottom", screen.safe_area.bottom());
        values("x", tapped.x);
        values("y", tapped.y);
        values("tenth", 0.1f);
        values("motto", "go on");
    }
};

/// Its state outlasts a kill.
struct Lasting : Witness {
    void start(Context&) override {}
    void state(Archive& archive) override { archive(ticks, wakes, tapped); }
};

class Scenario : public testing::Test, protected Rig {
protected:
    Scenario() {
        settings.id = "games.pipit.witness";
        assets.push_back({name_id("beep"), abi::AssetKind::sound, {}, beep_});
        device.controls |= abi::has_buttons;
        device.services = UINT32_MAX;
    }

    /// The log of a run that fails, or nothing.
    template <class T = Witness>
    std::string play(std::string_view text) {
        const std::string pack = plan.pack;
        plan = tools::plan_for(tools::parse_script(text, "a.script", 60), 0, {});
        plan.pack = pack;
        plan.threads = 1;
        plan.device = device;
        log.clear();
        Witness::frames = 0;
        return simulate<T>().failed ? log : "";
    }

    platform::Device device = phone();

private:
    Blob beep_ = pcm_sound(std::vector<int16_t>(4800, 999));
};

TEST_F(Scenario, SparingTheRendererChangesNothingThatTheGameOrAPictureShows) {
    ASSERT_EQ(play("20 tap 50% 50%\n+7 rotate\n+9 lose_context\n100 quit"), "");
    ASSERT_GT(plan.frames_per_render, 1u);
    const auto outcome = [this] {
        Witness::frames = 0;
        const std::string line = simulate<Witness>().line;
        return std::pair(line, Witness::frames);
    };
    const auto sparing = outcome();
    plan.frames_per_render = 1;
    EXPECT_EQ(sparing, outcome());
    EXPECT_GT(sparing.second, 50) << "the game draws the frames that are not rendered";
}

/// Keeps what it first paints.
struct Painter : Game {
    static inline int32_t paintings = 0;

    void tick(Context&) override {}
    void draw(Canvas& canvas) const override {
        canvas.draw(canvas.target("kept", {{8, 8}}, 1, [](Canvas&) { ++paintings; }), {});
    }
    void state(Archive&) override {}
};

TEST_F(Scenario, ATargetIsPaintedAsOftenAsInAWindow) {
    Painter::paintings = 0;
    EXPECT_EQ(play<Painter>("5 tap 50% 50%\n40 quit"), "");
    EXPECT_EQ(Painter::paintings, 1);
}

TEST_F(Scenario, ComparesExposedValues) {
    EXPECT_EQ(
        play("10 expect ticks == 10\nexpect ticks != 9\nexpect ticks < 11\nexpect ticks <= 10\nexpect ticks > 9.5\n"
             "expect ticks >= 10\nexpect tenth == 0.1\nexpect tenth <= 0.1\nexpect motto == go on\n"
             "expect motto != go\nexpect paused == false\npress menu\nexpect paused == true"),
        "");
    const std::pair<const char*, const char*> wrong[] = {
        {"ticks < 10", "a.script:2: expected ticks < 10, but it is 10"},
        {"ticks != 10", "but it is 10"},
        {"tenth > 0.1", "but it is 0.1"},
        {"motto == stop", "but it is 'go on'"},
        {"motto > a", "only == and !="},
        {"ticks != ten", "'ticks' is a number, and 'ten' is not"},
        {"tiks == 1", "the game exposes no 'tiks', only ticks, launches"}};
    for (const auto& [check, message] : wrong) EXPECT_THAT(play(format("\n10 expect %s", check)), HasSubstr(message));
}

TEST_F(Scenario, WaitingStopsTheScriptsClock) {
    EXPECT_EQ(play("5 wait until ticks >= 20\nexpect ticks == 20\n8 expect ticks == 23\nwait until vibration 30ms\n"
                   "expect ticks == 50\nexpect no vibration"),
              "");
    EXPECT_EQ(play("wait until ticks == 30 within 0.5s"), "");
    const std::string late = play("wait until ticks == 31 within 0.5s\nexpect ticks == 0");
    EXPECT_THAT(late, HasSubstr("a.script:1: after waiting for 30 ticks, expected ticks == 31, but it is 30"));
    EXPECT_THAT(late, Not(HasSubstr("a.script:2")));
    EXPECT_THAT(play("suspend\nwait until ticks > 0"), HasSubstr("after waiting for 0 ticks"));
}

TEST_F(Scenario, FindsAndTapsText) {
    EXPECT_EQ(play("expect text \"may Play\"\nexpect no text Player\nexpect no text Unseen\nexpect no text Ready\n"
                   "tap \"Play\"\nexpect x > 90\nexpect x < 110\nexpect y > 190\nexpect y < 210\n"
                   "tap \"Ready\"\nexpect ticks == 34\nexpect y < 60"),
              "");
    EXPECT_THAT(play("expect text Quit"), HasSubstr(R"(which shows "Play", "Players may Play again")"));
    EXPECT_THAT(play("tap \"Quit\""), HasSubstr("after waiting for 600 ticks"));
}

TEST_F(Scenario, HearsSounds) {
    EXPECT_EQ(play("expect no sound\npress fire\nexpect playing beep\nexpect no playing other\n+20 expect no playing\n"
                   "expect sound beep\nexpect no sound\npress fire\ncall on\n+1 expect no playing\nexpect sound"),
              "");
    EXPECT_THAT(play("expect sound beep"), HasSubstr("expected beep to have started"));
    EXPECT_THAT(play("press fire\nexpect no playing"), HasSubstr("expected no sound to be playing"));
}

TEST_F(Scenario, SplitsTheScreen) {
    EXPECT_EQ(play("1 expect width == 320\nsplit\n+1 expect width == 480\nexpect safe_bottom == 480\n"
                   "split off\n+1 expect width == 320\nexpect safe_bottom == 624"),
              "");
}

TEST_F(Scenario, ChangesTheRateOfFramesAndNotOfTicks) {
    struct Moving : Witness {
        void draw(Canvas& canvas) const override { canvas.circle({static_cast<float>(++frames), 0}, 9, colors::red); }
    };
    for (const int32_t rate : {30, 120}) {
        EXPECT_EQ(play<Moving>(format("refresh %d\n1s expect ticks == 60", rate)), "");
        EXPECT_NEAR(Witness::frames, rate, 4);
    }
}

TEST_F(Scenario, DroppedFramesBunchUpInputAndLoseTime) {
    EXPECT_EQ(play("10 drop_frames 1s\n20 press b\n72 expect quick_presses == 1\nexpect ticks == 12"), "");
}

TEST_F(Scenario, AnHoursSuspensionRunsNoTick) {
    EXPECT_EQ(play("5 suspend 1h\nexpect ticks == 7\nexpect wakes == 1\nexpect paused == true\nsuspend\n+90min resume\n"
                   "+1 expect ticks == 8"),
              "");
}

TEST_F(Scenario, AKillKeepsTheStorageAndThePhonesConditions) {
    EXPECT_EQ(play("call on\nplayers_music on\nrotate\npress a\nexpect keep_awake on\n2s suspend\nkill\n"
                   "expect launches == 2\nexpect ticks == 0\nexpect keep_awake off\n+3 expect ticks == 3\n"
                   "expect interrupted == true\nexpect players_music == true\nexpect width > 900"),
              "");
}

TEST_F(Scenario, OnlyAGameThatWasSuspendedComesBackFromAKill) {
    EXPECT_EQ(play<Lasting>("20 suspend\n+1h kill\nexpect ticks == 20\n+5 expect ticks == 25\nexpect paused == true\n"
                            "press menu\nwait 1s\nkill\nexpect ticks == 0"),
              "");
}

TEST_F(Scenario, MistakesNameTheLineAndTheFix) {
    const std::pair<const char*, const char*> mistakes[] = {{"expect score>=5", "put a space on each side of the sign"},
                                                            {"expect score => 5", "unknown comparison '=>'"},
                                                            {"expect no score == 5", "use the opposite sign"},
                                                            {"expect score ==", "the line ends too soon"},
                                                            {"wait until", "wait until EXPECTATION [within TIME]"},
                                                            {"wait until sound within soon", "'soon' is not a time"},
                                                            {"tap \" \"", "the text is empty"},
                                                            {"split 5%", "from 10% to 90%"},
                                                            {"refresh 0", "from 1 to 1000"},
                                                            {"suspend 1d", "'1d' is not a time"}};
    for (const auto& mistake : mistakes) {
        EXPECT_THAT(tools::failure_of([&] { return tools::parse_script(mistake.first, "a.script", 60); }),
                    testing::AllOf(HasSubstr("a.script:1: "), HasSubstr(mistake.second)));
    }
    // Before there were comparisons, these were words.
    EXPECT_EQ(tools::parse_script("expect clipboard == 5", "a.script", 60).steps[0].text, "== 5");
}

} // namespace
} // namespace pipit::test
