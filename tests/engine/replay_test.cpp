#include "engine/games.hpp"
#include "engine/rig.hpp"

namespace pipit::test {
namespace {

using platform::StepKind;
using testing::HasSubstr;
using testing::StartsWith;

/// Records 100 ticks on a turning 12-bit phone, and leaves the plan set to replay them.
struct ReplayTest : testing::Test, Rig {
    ReplayTest() {
        plan.device = phone(90);
        plan.device->format = abi::PixelFormat::rgb444;
        plan.device->buffer_turns = 1;
        plan.seed = 77;
        plan.code_id = 5;
        plan.ticks = 100;
        plan.record = file;
        plan.script = {touch(3, StepKind::touch_down, {30, 40}),
                       touch(9, StepKind::touch_move, {200, 300}),
                       {.tick = 40, .kind = StepKind::rotate, .code = 1},
                       touch(50, StepKind::touch_down, {5, 5}),
                       touch(50, StepKind::touch_up),
                       {.tick = 100, .kind = StepKind::rotate, .code = 1}};
        line = simulate<Wanderer>().line;
        bytes = read_bytes(file);
        plan = {.pack = plan.pack, .threads = 1, .code_id = 5, .replay = file};
    }

    const std::string file = path("run.rec");
    std::string line;
    std::vector<std::byte> bytes;
};

TEST_F(ReplayTest, GivesTheRunsLineWithNoDeviceOrSeed) {
    const platform::Outcome outcome = simulate<Wanderer>();
    EXPECT_EQ(outcome.line, line);
    EXPECT_FALSE(outcome.failed);
    EXPECT_EQ(log, "");
    EXPECT_LT(bytes.size(), 1000u);
}

TEST_F(ReplayTest, RecordedAgainGivesTheSameFile) {
    plan.record = path("again.rec");
    simulate<Wanderer>();
    EXPECT_EQ(read_bytes(plan.record), bytes);
}

TEST_F(ReplayTest, SaysWhenTheCodeOrThePackDiffers) {
    plan.code_id = 6;
    settings.name = "Another";
    EXPECT_EQ(simulate<Wanderer>().line, line);
    EXPECT_THAT(log, HasSubstr("run.rec: recorded with different code (id 0000000000000005, now 0000000000000006)"));
    EXPECT_THAT(log, HasSubstr("different assets"));
}

TEST_F(ReplayTest, SaysWhereItDiverges) {
    struct Changed : Wanderer {
        void tick(Context& ctx) override {
            Wanderer::tick(ctx);
            presses += ctx.ticks == 70;
        }
    };
    EXPECT_TRUE(simulate<Changed>().failed);
    EXPECT_THAT(log, HasSubstr("diverges between tick 60 and tick 90"));
}

TEST_F(ReplayTest, EveryDamagedByteAndEveryCutIsReported) {
    const auto problem_with = [](std::span<const std::byte> damaged) {
        std::string said;
        const Log::Sink keep = [](void* self, LogLevel, const char* text) { *static_cast<std::string*>(self) = text; };
        for (engine::Replay replay(damaged, "run.rec", Log(keep, &said)); !replay.over();) replay.next();
        return said;
    };
    ASSERT_EQ(problem_with(bytes), "");
    for (size_t i = 0; i < bytes.size(); ++i) {
        std::vector<std::byte> flipped = bytes;
        flipped[i] ^= static_cast<std::byte>(1 << i % 8);
        ASSERT_THAT(problem_with(flipped), HasSubstr(i < 8 ? "not a Pipit recording" : "damaged")) << i;
        ASSERT_THAT(problem_with(std::span(bytes).first(i)), StartsWith("run.rec: ")) << i;
    }
}

TEST_F(ReplayTest, ADamagedFilePlaysAsFarAsItCanAndFails) {
    bytes[bytes.size() - 20] ^= std::byte{1};
    write_bytes(file, bytes);
    const platform::Outcome outcome = simulate<Wanderer>();
    EXPECT_TRUE(outcome.failed);
    EXPECT_THAT(outcome.line, StartsWith("ticks=100 "));
    EXPECT_THAT(log, HasSubstr("only the first 100 ticks can be played"));
}

TEST(Recording, HoldsATicksInputBeforeTheGameSeesIt) {
    static std::vector<std::byte> at_crash;
    static std::string file;
    struct Crashing : Wanderer {
        void tick(Context& ctx) override {
            if (ctx.input.pressed(Button::fire)) at_crash = read_bytes(file);
            Wanderer::tick(ctx);
        }
    };
    Rig rig;
    rig.plan.record = file = rig.path("run.rec");
    rig.plan.script = {button(44, Button::fire, true)};
    rig.plan.ticks = 45;
    const std::string line = rig.simulate<Crashing>().line;

    write_bytes(file, at_crash);
    rig.plan = {.pack = rig.plan.pack, .replay = file};
    EXPECT_EQ(rig.simulate<Wanderer>().line, line);
    EXPECT_THAT(rig.log, HasSubstr("crashed or was killed in tick 45"));
}

TEST(Recording, ReachesTheTickThatCrashedThoughItsInputHadNotChanged) {
    static std::vector<std::vector<std::byte>> at_tick;
    static std::string file;
    struct Copying : Wanderer {
        void tick(Context& ctx) override {
            at_tick.push_back(read_bytes(file));
            Wanderer::tick(ctx);
        }
    };
    Rig rig;
    rig.plan.record = file = rig.path("run.rec");
    rig.plan.script = {button(29, Button::fire, true), button(44, Button::fire, false)};
    rig.plan.ticks = 95;
    rig.simulate<Copying>();

    const auto frames_of = [](std::span<const std::byte> bytes) {
        std::vector<engine::recording::FrameBytes> frames;
        for (engine::Replay replay(bytes, "run.rec", Log()); !replay.over();)
            frames.push_back(std::bit_cast<engine::recording::FrameBytes>(replay.next()));
        return frames;
    };
    const auto whole = frames_of(read_bytes(file));
    ASSERT_EQ(at_tick.size(), 95u);
    for (size_t tick = 0; tick < at_tick.size(); ++tick) {
        const auto frames = frames_of(at_tick[tick]);
        const size_t needed = tick + 2; // `start` has a frame too
        ASSERT_GE(frames.size(), needed) << tick;
        EXPECT_TRUE(std::equal(whole.begin(), whole.begin() + needed, frames.begin())) << tick;
    }
}

TEST(Recording, AGameWithoutStateReplays) {
    Rig rig;
    rig.plan.record = rig.path("run.rec");
    const std::string line = rig.simulate<Still>().line;
    rig.plan = {.pack = rig.plan.pack, .replay = rig.plan.record};
    EXPECT_EQ(rig.simulate<Still>().line, line);
    EXPECT_EQ(rig.log, "");
}

TEST(Recording, AFileOfFormatOneStillPlays) {
    Rig rig;
    rig.plan.replay = PIPIT_SOURCE_DIR "/tests/engine/format1.rec";
    const platform::Outcome outcome = rig.simulate<Wanderer>();
    EXPECT_FALSE(outcome.failed) << rig.log;
    EXPECT_THAT(outcome.line, StartsWith("ticks=100 "));
}

} // namespace
} // namespace pipit::test
