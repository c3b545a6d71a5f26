// Every picture of every sample's scripts, on both renderers.

#include <gmock/gmock.h>

#include <cstdlib>

#include "commands/launch.hpp"
#include "import/image.hpp"
#include "package/features.hpp"
#include "project/script.hpp"
#include "support/difference.hpp"
#include "support/installation.hpp"

namespace pipit::tools {
namespace {

/// Plays a script, and returns its pictures.
std::vector<test::Picture> pictures_of(platform::RunPlan plan, const char* renderer, std::string& state) {
    const TemporaryFolder folder;
    plan.renderer = renderer;
    for (platform::Step& step : plan.script) step.path = folder.path() / step.path;
    const Outcome outcome = launch(installation().headless_host, plan, run_captured);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    EXPECT_THAT(outcome.output, testing::Not(testing::ContainsRegex("Mesa|warning: [^\n]*(gles|texture)")));
    state = outcome.output.substr(outcome.output.rfind("state="), 22);

    std::vector<test::Picture> pictures;
    for (const platform::Step& step : plan.script) {
        if (step.kind != platform::StepKind::picture) continue;
        const Bitmap bitmap = load_image(step.path);
        test::Picture& picture = pictures.emplace_back(bitmap.width, bitmap.height);
        std::ranges::transform(bitmap.colors, picture.pixels.begin(), premultiplied);
    }
    return pictures;
}

bool has_4_bits(const std::optional<platform::Device>& device) {
    return device && device->format == abi::PixelFormat::rgb444;
}

std::vector<std::string> samples() {
    std::vector<std::string> folders{"tools/template"};
    for (const auto& entry : fs::directory_iterator(PIPIT_SOURCE_DIR "/samples")) {
        if (fs::exists(entry.path() / "game.toml")) folders.push_back("samples" / entry.path().filename());
    }
    return folders;
}

class BothRenderers : public testing::TestWithParam<std::string> {};

TEST_P(BothRenderers, DrawTheSamePictures) {
    setenv("PIPIT_CACHE_DIR", PIPIT_GAME_CACHE, 1);
    setenv("MESA_DEBUG", "1", 1); // Mesa then prints each GL error.
    const Project project = load_project(fs::path(PIPIT_SOURCE_DIR) / GetParam());
    const BuiltGame game = build_game(project);
    platform::RunPlan plan = game.plan();
    plan.frames_per_render = frames_per_render; // Only the pictures are compared, and llvmpipe is slow.
    const bool in_3d = Features::of(project, installation().sdk, game).three_d;
    double worst = -1;
    for (const std::string& name : list_files(project.path("tests"))) {
        if (suffix_of(name) != ".script") continue;
        const Script script = load_script(project, project.path("tests") / name);
        const auto is_picture = [](const platform::Step& step) { return step.kind == platform::StepKind::picture; };
        if (std::ranges::none_of(script.steps, is_picture)) continue;
        plan.seed = script.seed.value_or(0);
        plan.save_file = script.save_file;
        plan.players = script.players;
        plan.script = script.steps;
        plan.script.push_back({.tick = script.end, .kind = platform::StepKind::quit});
        for (size_t device = 0; device < max<size_t>(script.devices.size(), 1); ++device) {
            plan.device = script.devices.empty() ? std::nullopt : std::optional(script.devices[device]);
            // A game with a target or a loaded texture has every frame rendered, so it is given few.
            if (plan.device && plan.players.empty()) plan.device->refresh_rate = 15;
            std::string states[2];
            const std::vector<test::Picture> soft = pictures_of(plan, "soft", states[0]);
            const std::vector<test::Picture> gles = pictures_of(plan, "gles", states[1]);
            EXPECT_EQ(states[0], states[1]);
            for (size_t i = 0; i < soft.size(); ++i) {
                const test::Difference difference(soft[i], gles.at(i));
                SCOPED_TRACE(name + ", device " + std::to_string(device) + ", picture " + std::to_string(i));
                EXPECT_LT(difference.mean, 2);
                // A seam is a line of such pixels. A 4-bit channel's one step is as large, so those screens are let
                // off.
                if (!has_4_bits(plan.device) && std::ranges::none_of(plan.players, has_4_bits)) {
                    // In 3D they also lie along the changes of mip level, which no two rasterisers put in one place.
                    const int32_t seam = min(soft[i].width, soft[i].height) / 4;
                    EXPECT_LE(difference.far_pixels, in_3d ? soft[i].width * soft[i].height / 300 : seam);
                }
                worst = max(worst, difference.mean);
            }
        }
    }
    EXPECT_GE(worst, 0) << "the scripts take no picture";
    RecordProperty("worst_mean", std::to_string(worst));
}

INSTANTIATE_TEST_SUITE_P(Samples, BothRenderers, testing::ValuesIn(samples()),
                         [](const auto& sample) { return fs::path(sample.param).filename().string(); });

} // namespace
} // namespace pipit::tools
