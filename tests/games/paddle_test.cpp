#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>

#include "commands/launch.hpp"
#include "games/peak_memory.hpp"
#include "project/device.hpp"
#include "project/script.hpp"
#include "support/installation.hpp"
#include "support/sound_measures.hpp"

namespace pipit::tools {
namespace {

/// A run of the paddle game on `device`, by one of the scripts in this folder.
platform::RunPlan plan_for(const std::string& device, const std::string& script_name) {
    setenv("PIPIT_CACHE_DIR", PIPIT_GAME_CACHE, 1);
    const Project project = load_project(PIPIT_SOURCE_DIR "/samples/paddle");
    const Script script =
        load_script(PIPIT_SOURCE_DIR "/tests/games/" + script_name + ".script", project.settings.tick_rate);
    platform::RunPlan plan = build_game(project).plan();
    plan.device = load_profile(device).device;
    plan.script = script.steps;
    plan.ticks = script.end;
    return plan;
}

class OnEveryDevice : public testing::TestWithParam<std::string> {};

TEST_P(OnEveryDevice, SteersAndScoresByEachOfItsControls) {
    const uint32_t controls = load_profile(GetParam()).device.controls;
    std::vector<std::string> scripts;
    if (controls & (abi::has_touch | abi::has_stylus)) scripts.emplace_back("touch");
    if (controls & abi::has_buttons) scripts.emplace_back("buttons");
    if (controls & abi::has_keypad) scripts.emplace_back("keypad");
    ASSERT_FALSE(scripts.empty());

    for (const std::string& script : scripts) {
        platform::RunPlan plan = plan_for(GetParam(), script);
        plan.verify = true;
        plan.frames_per_render = frames_per_render;
        const Outcome run = launch(installation().headless_host, plan, run_captured);
        EXPECT_EQ(run.status, 0) << run.output;
        EXPECT_THAT(run.output, testing::ContainsRegex("Ball lost: score [1-9][0-9]*, paddle at 1?[0-9]%")) << script;
        EXPECT_THAT(run.output, testing::Not(testing::HasSubstr("warning"))) << script;
    }
}

std::vector<std::string> devices() {
    const Names names = device_names();
    return {names.begin(), names.end()};
}

INSTANTIATE_TEST_SUITE_P(Paddle, OnEveryDevice, testing::ValuesIn(devices()), [](const auto& device) {
    std::string name = device.param;
    std::ranges::replace(name, '-', '_');
    return name;
});

TEST(Paddle, PlaysEffectsOverItsMusicOrOverThePlayers) {
    const TemporaryFolder folder;
    platform::RunPlan plan = plan_for("series60", "buttons");
    plan.audio = folder.path() / "run.wav";
    const auto hear = [&] {
        EXPECT_EQ(launch(installation().headless_host, plan, run_captured).status, 0);
        return import_sound(read_file(plan.audio)).samples;
    };
    const std::vector<float> both = hear();
    plan.script.insert(plan.script.begin(), {.kind = platform::StepKind::players_music, .on = true});
    const std::vector<float> effects = hear();
    EXPECT_GT(test::rms(std::span(both).first(16000)), 0.02);
    EXPECT_EQ(test::peak(std::span(effects).first(16000)), 0);
    EXPECT_GT(test::peak(effects), 0.2f);
    EXPECT_LT(test::peak(both), 0.99f) << "the limiter is not needed";
}

TEST(Paddle, StaysUnder16MegabytesAt720p) {
    if (PIPIT_SANITIZED) GTEST_SKIP() << "sanitizers take memory of their own";
    const platform::RunPlan plan = plan_for("desktop", "buttons");
    ASSERT_EQ(plan.device->width * plan.device->height, 1280 * 720);

    const int64_t bytes = peak_memory(plan);
    RecordProperty("peak_bytes", static_cast<int>(bytes));
    EXPECT_LT(bytes, 16'000'000);
}

} // namespace
} // namespace pipit::tools
