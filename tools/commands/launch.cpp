#include "commands/launch.hpp"

#include <fmt/core.h>

#include "cook/cooker.hpp"

namespace pipit::tools {
namespace {

Outcome run_plan(const Command& host, const platform::RunPlan& plan, Outcome (*run)(const Command&)) {
    const TemporaryFolder folder;
    const fs::path file = folder.path() / "plan";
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
    fs::path pack = cook(project).path;
    return {compile(project, sdk, as_library), std::move(pack)};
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
