#pragma once

#include <functional>

#include "compile/compiler.hpp"
#include "project/script.hpp"
#include "support/installation.hpp"

namespace pipit::tools {

/// In a headless script. Rendering is most of a frame, and runs none of the game's code.
inline constexpr uint32_t frames_per_render = 15;

struct BuiltGame {
    CompiledGame code;
    fs::path pack;

    /// Names this game in `plan`.
    void fill(platform::RunPlan& plan) const;
    /// A plan that names this game and leaves the rest at its defaults.
    [[nodiscard]] platform::RunPlan plan() const;
};

/// Cooks and compiles a game.
[[nodiscard]] BuiltGame build_game(const Project& project, const Sdk& sdk = installation().sdk, bool as_library = true);

/// Reads one of a game's scripts, and checks the sounds that it names.
[[nodiscard]] Script load_script(const Project& project, const fs::path& file);

/// A plan that plays `script` on its first device, with no game named. `place` gives the file for a picture's name.
/// The run ends with the script, if that lasts longer than `shortest` ticks or `shortest` is 0.
[[nodiscard]] platform::RunPlan plan_for(const Script& script, uint64_t shortest,
                                         const std::function<fs::path(const std::string&)>& place);

/// Runs `host` on `plan`, through `run_attached` or `run_captured`.
[[nodiscard]] Outcome launch(const fs::path& host, const platform::RunPlan& plan, Outcome (*run)(const Command&));
/// Runs `host`, which may have more words, on `plan`, and collects what it prints.
[[nodiscard]] Outcome play_captured(const Command& host, const platform::RunPlan& plan);
/// Why a run that ended so has failed; empty if it has not.
[[nodiscard]] std::string failure_of_run(const Outcome& outcome);
/// Runs `host`, which may have an emulator in front, on `plan` and on this terminal. Returns its exit status.
[[nodiscard]] int play_attached(const Command& host, const platform::RunPlan& plan);

} // namespace pipit::tools
