#pragma once

#include "compile/compiler.hpp"
#include "platform/common/plan.hpp"
#include "support/system.hpp"

namespace pipit::tools {

struct BuiltGame {
    CompiledGame code;
    fs::path pack;

    /// A plan that names this game and leaves the rest at its defaults.
    [[nodiscard]] platform::RunPlan plan() const {
        return {.game = code.library, .pack = pack, .code_id = code.code_id};
    }
};

/// Cooks and compiles a game.
[[nodiscard]] BuiltGame build_game(const Project& project);

/// Runs `host` on `plan`, through `run_attached` or `run_captured`.
[[nodiscard]] Outcome launch(const fs::path& host, const platform::RunPlan& plan, Outcome (*run)(const Command&));

} // namespace pipit::tools
