#pragma once

#include "compile/compiler.hpp"
#include "platform/common/plan.hpp"
#include "support/installation.hpp"

namespace pipit::tools {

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

/// Runs `host` on `plan`, through `run_attached` or `run_captured`.
[[nodiscard]] Outcome launch(const fs::path& host, const platform::RunPlan& plan, Outcome (*run)(const Command&));
/// Runs `host`, which may have an emulator in front, on `plan` and on this terminal. Returns its exit status.
[[nodiscard]] int play_attached(const Command& host, const platform::RunPlan& plan);

} // namespace pipit::tools
