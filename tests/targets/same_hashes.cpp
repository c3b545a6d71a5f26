// same_hashes GAME_FOLDER PROGRAM...
//
// Plays each of a game's scripts here and on PROGRAM, which is the game built for another CPU, with its emulator in
// front. The last lines and every picture must be equal, and a recording made there must replay here.

#include <fmt/core.h>

#include <set>

#include "commands/launch.hpp"
#include "project/script.hpp"
#include "support/installation.hpp"

namespace pipit::tools {
namespace {

/// What a run printed, and a hash of each picture that it saved.
std::string play(Command program, const platform::RunPlan& plan, const fs::path& folder) {
    write_file(folder / "plan", archived(plan));
    program.insert(program.end(), {"--plan", folder / "plan"});
    const Outcome outcome = run_captured(program);
    if (outcome.status != 0) throw std::runtime_error(program.front() + " failed:\n" + outcome.output);
    std::string report = outcome.output.substr(outcome.output.rfind("ticks="));
    for (const platform::Step& step : plan.script) {
        if (step.kind != platform::StepKind::picture) continue;
        report += fmt::format("{}={:016x}\n", fs::path(step.path).stem().string(), hash_bytes(read_file(step.path)));
        fs::remove(step.path);
    }
    return report;
}

bool same_on_both(platform::RunPlan plan, const Command& foreign) {
    const TemporaryFolder folder;
    for (platform::Step& step : plan.script) {
        if (step.kind == platform::StepKind::picture) step.path = folder.path() / (step.path + ".png");
    }
    const Command host{installation().headless_host};
    const std::string here = play(host, plan, folder.path());
    plan.record = folder.path() / "recording";
    const std::string there = play(foreign, plan, folder.path());
    const std::string replayed = play(
        host, {.game = plan.game, .pack = plan.pack, .code_id = plan.code_id, .replay = plan.record}, folder.path());
    fmt::print("here:     {}there:    {}replayed: {}", here, there, replayed);
    return there == here && here.starts_with(replayed);
}

int run(const fs::path& game, const Command& foreign) {
    const Project project = load_project(game);
    platform::RunPlan plan = build_game(project).plan();
    int passed = 0;
    int failed = 0;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(game / "tests"), {})) {
        if (file.extension() != ".script") continue;
        const Script script = load_script(file, project.settings.tick_rate);
        plan.device = script.devices.empty() ? std::nullopt : std::optional(script.devices.front());
        plan.seed = script.seed.value_or(0);
        plan.save_file = script.save_file;
        plan.script = script.steps;
        plan.script.push_back({.tick = script.end, .kind = platform::StepKind::quit});
        fmt::print("{}\n", file.filename().string());
        ++(same_on_both(plan, foreign) ? passed : failed);
    }
    fmt::print("{} scripts the same, {} different\n", passed, failed);
    return passed > 0 && failed == 0 ? 0 : 1;
}

} // namespace
} // namespace pipit::tools

int main(int argc, char** argv) {
    try {
        if (argc < 3) throw std::runtime_error("usage: same_hashes GAME_FOLDER PROGRAM...");
        return pipit::tools::run(argv[1], {argv + 2, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
