#include <pipit/base/format.hpp>

#include "engine/games.hpp"
#include "engine/rig.hpp"
#include "support/allocations.hpp"

namespace pipit::test {
namespace {

using abi::EventKind;
using platform::StepKind;
using testing::HasSubstr;
using testing::StartsWith;

std::string state_of(const platform::Outcome& outcome) { return outcome.line.substr(0, outcome.line.find(" frame")); }

/// Logs what it sees.
struct Observer : Game {
    void start(Context& ctx) override { note_screen(ctx); }
    void tick(Context& ctx) override {
        if (ctx.screen.turns != turns) note_screen(ctx);
        const auto now = static_cast<int>(ctx.ticks);
        if (ctx.paused() != std::exchange(paused, ctx.paused()))
            ctx.log.info("%d %s", now, paused ? "paused" : "playing");
        if (ctx.woke()) ctx.log.info("%d woke", now);
        for (const Touch& touch : ctx.input.touches()) {
            if (touch.phase == TouchPhase::began)
                ctx.log.info("%d touch %g %g", now, touch.position.x, touch.position.y);
        }
    }
    void note_screen(Context& ctx) {
        turns = ctx.screen.turns;
        const Rect& safe = ctx.screen.safe_area;
        ctx.log.info("safe %g %g %g %g", safe.x, safe.y, safe.right(), safe.bottom());
    }

    int32_t turns = 0;
    bool paused = false;
};

TEST(Engine, AHeadlessRunTakesSixHundredTicksAndEndsWithItsHashes) {
    Rig rig;
    EXPECT_THAT(rig.simulate<Wanderer>().line,
                testing::MatchesRegex("ticks=600 state=[0-9a-f]{16} frame=[0-9a-f]{16}"));
    rig.plan.ticks = 0;
    EXPECT_THAT(rig.simulate<Still>().line, StartsWith("ticks=0 state=none frame="));
    EXPECT_EQ(rig.log, "");
}

TEST(Engine, TheSeedChangesARunAndTheRefreshRateAndThreadsDoNot) {
    Rig rig;
    rig.plan.ticks = 90;
    rig.plan.script = {touch(7, StepKind::touch_down, {30, 40}), touch(8, StepKind::touch_up),
                       {.tick = 20, .kind = StepKind::suspend},  {.tick = 51, .kind = StepKind::resume},
                       touch(60, StepKind::touch_down, {9, 9}),  touch(61, StepKind::touch_up)};
    rig.plan.device = phone();
    const std::string line = rig.simulate<Wanderer>().line;
    for (const uint32_t rate : {24, 30, 90, 120}) {
        rig.plan.device = phone(rate);
        rig.plan.threads = rate / 30 + 1;
        EXPECT_EQ(rig.simulate<Wanderer>().line, line) << rate;
    }
    rig.plan.seed = 1;
    EXPECT_NE(rig.simulate<Wanderer>().line, line);
}

TEST(Engine, AFastScreenGetsANewPictureAtEveryRefresh) {
    for (const uint32_t rate : {90, 120}) {
        Rig rig;
        rig.plan.device = phone(rate);
        const auto run = rig.start<Wanderer>();
        uint32_t frames = 0;
        while (run->wake_time() <= second) frames += run->frame(run->wake_time());
        EXPECT_EQ(frames, rate);
        EXPECT_EQ(run->status().ticks, 60u);
    }
}

TEST(Engine, AStillPictureIsDrawnOnceAndTheLoopSleepsBetweenTicks) {
    Rig rig;
    rig.plan.device = phone(120);
    const auto run = rig.start<Still>();
    int wakes = 0;
    for (; run->wake_time() <= second; ++wakes) ASSERT_FALSE(run->frame(run->wake_time()));
    EXPECT_EQ(wakes, 60);
    EXPECT_EQ(run->status().ticks, 60u);

    run->report_screen();
    EXPECT_TRUE(run->frame(run->wake_time())) << "a new surface needs the picture again";
}

TEST(Engine, APausedGameDozesWithoutLosingTicksUntilAnEventComes) {
    Rig rig;
    const auto run = rig.start<Still>();
    run->send({.kind = EventKind::focus, .on = false});
    while (run->wake_time() <= second) run->frame(run->wake_time());
    int wakes = 0;
    int64_t now = 0;
    for (; run->wake_time() <= 3 * second; ++wakes) run->frame(now = run->wake_time());
    EXPECT_NEAR(wakes, 30, 1);
    EXPECT_NEAR(run->status().ticks, 60.0 * now / second, 1);

    run->send({.kind = EventKind::focus, .on = true});
    EXPECT_LE(run->wake_time(), now + second / 59);
}

TEST(Engine, NoFrameCarriesASuspension) {
    Rig rig;
    const auto run = rig.start<Wanderer>();
    run->send({.kind = EventKind::suspend});
    EXPECT_EQ(run->wake_time(), abi::EngineStatus::never);
    EXPECT_FALSE(run->frame(second));
    run->send({.kind = EventKind::resume});
    for (uint64_t frame = 0; frame < 4; ++frame) {
        run->frame(1000 * second + static_cast<int64_t>(frame) * second / 60);
        EXPECT_EQ(run->status().ticks, frame);
    }
}

TEST(Engine, TheSafeAreaIsRightFromStartInFourRotations) {
    const char* expected[] = {"safe 0 20 200 390\n", "safe 10 0 380 200\n", "safe 0 10 200 380\n",
                              "safe 20 0 390 200\n"};
    for (uint32_t turns = 0; turns < 4; ++turns) {
        Rig rig;
        rig.settings.canvas_width = rig.settings.canvas_height = 200;
        rig.plan.device = phone();
        const auto run = rig.open(&create_host<Observer>);
        run->model().rotate(turns);
        run->start();
        EXPECT_EQ(rig.log, expected[turns]);
        run->rotate(1);
        run->frame(0);
        run->frame(second / 60);
        EXPECT_EQ(rig.log, format("%s%s0 paused\n", expected[turns], expected[(turns + 1) % 4]));
    }
}

TEST(Engine, ALandscapeGameStartsOnItsSideUnpaused) {
    Rig rig;
    rig.settings = {.canvas_width = 400, .canvas_height = 200, .orientation = formats::Orientation::landscape};
    rig.plan.device = phone();
    rig.plan.ticks = 2;
    rig.simulate<Observer>();
    EXPECT_EQ(rig.log, "safe 20 0 390 200\n");
}

TEST(Engine, AScriptPausesResumesAndSuspendsOnItsTicks) {
    Rig rig;
    rig.settings.fit = formats::Fit::letterbox;
    rig.plan.device = phone(30);
    rig.plan.ticks = 30;
    rig.plan.script = {button(3, Button::back, true),
                       {.tick = 5, .kind = StepKind::touch_down, .x = {25, true}, .y = {100.5f}},
                       touch(6, StepKind::touch_up),
                       {.tick = 10, .kind = StepKind::suspend},
                       {.tick = 1'000'000'000'000, .kind = StepKind::resume},
                       touch(1'000'000'000'005, StepKind::touch_down, {1, 2})};
    EXPECT_THAT(rig.simulate<Observer>().line, StartsWith("ticks=30 "));
    EXPECT_EQ(rig.log, "safe 0 0 320 480\n3 paused\n5 touch 80 100.5\n7 playing\n10 paused\n10 woke\n15 touch 1 2\n");
}

TEST(Engine, ARunEndsWithALongScriptAQuitOrALastingSuspension) {
    Rig rig;
    for (const auto& [tick, kind] : {std::pair{700, StepKind::focus}, {9, StepKind::quit}, {12, StepKind::suspend}}) {
        rig.plan.script = {{.tick = static_cast<uint64_t>(tick), .kind = kind}};
        EXPECT_THAT(rig.simulate<Still>().line, StartsWith(format("ticks=%d ", tick)));
    }
}

TEST(Engine, InputThatTheDeviceLacksIsLeftOutWithOneWarning) {
    Rig rig;
    rig.plan.device = phone();
    rig.plan.ticks = 10;
    const std::string untouched = rig.simulate<Wanderer>().line;
    rig.plan.script = {button(1, Button::left, true), button(5, Button::left, false)};
    EXPECT_EQ(rig.simulate<Wanderer>().line, untouched);
    EXPECT_EQ(rig.log, "phone has no buttons, so that input is left out\n");
}

TEST(Engine, TheOverlayIsShownButNeverCaptured) {
    Rig rig;
    const auto plain = rig.start<Still>();
    const auto run = rig.start<Still>();
    run->send({.kind = EventKind::overlay});
    plain->frame(second / 60);
    EXPECT_TRUE(run->frame(second / 60));
    EXPECT_NE(run->picture().hash(), plain->picture().hash());
    EXPECT_EQ(run->finish().line, plain->finish().line);
}

TEST(Engine, ASteadyFrameAllocatesNothing) {
    Rig rig;
    rig.plan.device = phone(120);
    rig.plan.threads = 2;
    rig.plan.record = rig.path("run.rec");
    const auto run = rig.start<Wanderer>();
    const auto play = [&run](int frames) {
        for (int i = 0; i < frames; ++i) {
            constexpr EventKind kinds[] = {EventKind::touch_down, EventKind::touch_move, EventKind::touch_up};
            run->send({.kind = kinds[i % 3], .position = {200, static_cast<float>(300 + i % 30)}});
            run->frame(run->wake_time());
        }
    };
    play(120);
    const uint64_t before = allocation_count();
    play(240);
    EXPECT_EQ(allocation_count(), before);
}

TEST(Engine, TwoGamesRunInOneProcess) {
    Rig rigs[2];
    std::string alone[2];
    for (int i = 0; i < 2; ++i) {
        rigs[i].plan.seed = i;
        rigs[i].plan.ticks = 40;
        alone[i] = state_of(rigs[i].simulate<Wanderer>());
    }
    const std::unique_ptr<platform::Run> runs[] = {rigs[0].start<Wanderer>(), rigs[1].start<Wanderer>()};
    while (!runs[0]->over()) {
        for (const auto& run : runs) run->frame(run->wake_time());
    }
    for (int i = 0; i < 2; ++i) EXPECT_EQ(state_of(runs[i]->finish()), alone[i]);
}

TEST(Engine, FilesThatCannotBeUsedAreNamedAndFailTheRun) {
    Rig rig;
    rig.plan.ticks = 1;
    for (std::string* path : {&rig.plan.screenshot, &rig.plan.record, &rig.plan.replay, &rig.plan.pack}) {
        rig.log.clear();
        *path = rig.path("absent/file");
        EXPECT_TRUE(rig.simulate<Still>().failed);
        EXPECT_THAT(rig.log, HasSubstr("absent/file: cannot"));
    }
}

} // namespace
} // namespace pipit::test
