#pragma once

#include "commands/commands.hpp"
#include "platform/common/plan.hpp"
#include "project/project.hpp"
#include "support/text.hpp"

namespace pipit::tools {

/// A kind of machine that games ship to. Its name is also its group in cmake/packages.txt.
struct Target {
    std::string name;
    /// Writes a package to `options.out`, prints its sizes, and returns the path to tell the user.
    fs::path (*package)(const Target&, const Project&, const BuildOptions& options);
    /// Plays `plan` on the simulator built for it, on this terminal, and returns the exit status. It fills in the
    /// plan's game, pack and code id. Null if that cannot be done here.
    int (*simulate)(const Target&, const Project&, platform::RunPlan plan);
    /// Plays the package itself. Null if that cannot be done here.
    int (*play)(const Target&, const Project&, const RunOptions&);
};

[[nodiscard]] Names target_names();
[[nodiscard]] const Target& find_target(std::string_view name);

} // namespace pipit::tools
