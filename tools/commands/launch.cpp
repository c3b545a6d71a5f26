#include "commands/launch.hpp"

#include "cook/cooker.hpp"
#include "project/player_folder.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

using platform::StepKind;

Outcome run_plan(const Command& host, platform::RunPlan plan, Outcome (*run)(const Command&)) {
    const TemporaryFolder folder;
    const fs::path file = folder.path() / "plan";
    list_player_folders(plan);
    write_file(file, archived(plan));
    return run(host + Command{"--plan", file});
}

} // namespace

void BuiltGame::fill(platform::RunPlan& plan) const {
    plan.game = code.library;
    plan.pack = pack;
    plan.code_id = code.code_id;
}

platform::RunPlan BuiltGame::plan() const {
    platform::RunPlan plan;
    fill(plan);
    return plan;
}

BuiltGame build_game(const Project& project, const Sdk& sdk, bool as_library) {
    fs::path pack = project.cooked_pack.empty() ? cook(project).path : project.cooked_pack;
    return {compile(project, sdk, as_library), std::move(pack)};
}

Script load_script(const Project& project, const fs::path& file) {
    Script script = load_script(file, project.settings.tick_rate, project.settings.actions);
    const Names assets = list_files(project.path("assets"));
    for (const platform::Step& step : script.steps) {
        // `expect no sound` would hold for ever with a misspelt name.
        const bool is_sound = step.kind == StepKind::expect_sound || step.kind == StepKind::expect_playing;
        if (is_sound && !step.key.empty()) at_place(step.path, [&] { return choose(step.key, assets, "asset"); });
    }
    return script;
}

platform::RunPlan plan_for(const Script& script, uint64_t shortest,
                           const std::function<fs::path(const std::string&)>& place) {
    platform::RunPlan plan{.seed = script.seed.value_or(0), .script = script.steps, .save_file = script.save_file};
    plan.players = script.players;
    if (!script.devices.empty()) plan.device = script.devices.front();
    for (platform::Step& step : plan.script) {
        if (step.kind == StepKind::picture) step.path = place(step.path);
    }
    if (script.end > shortest || !plan.script.empty()) {
        const bool ends = script.end > shortest || shortest == 0;
        plan.script.push_back({.tick = script.end, .kind = ends ? StepKind::quit : StepKind::idle});
    }
    if (!plan.script.empty()) plan.frames_per_render = frames_per_render;
    return plan;
}

Outcome play_captured(const Command& host, const platform::RunPlan& plan) { return run_plan(host, plan, run_captured); }

std::string failure_of_run(const Outcome& outcome) {
    if (!outcome.signal.empty()) return "the game was ended by a signal: " + outcome.signal;
    if (outcome.status != 0) return fmt::format("the game ended with status {}", outcome.status);
    if (outcome.output.find(" frame=") != std::string::npos) return "";
    return "the game ended the process itself; call ctx.quit() instead of exit()";
}

Outcome launch(const fs::path& host, const platform::RunPlan& plan, Outcome (*run)(const Command&)) {
    return run_plan({host}, plan, run);
}

int play_attached(const Command& host, const platform::RunPlan& plan) {
    const Outcome outcome = run_plan(host, plan, run_attached);
    if (!outcome.signal.empty()) fmt::print(stderr, "error: the game was ended by a signal: {}\n", outcome.signal);
    return outcome.status;
}

} // namespace pipit::tools
