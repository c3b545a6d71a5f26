#pragma once

// The target web.

#include "package/target.hpp"

namespace pipit::tools {

/// Writes a folder for a static host, or a .zip of one.
fs::path package_web(const Target& target, const Project& project, const BuildOptions& options);
/// Serves the game's page to this machine, until the process is ended.
int serve_web(const Target& target, const Project& project, const RunOptions& options);
int simulate_in_chromium(const Target& target, const Project& project, platform::RunPlan plan);

} // namespace pipit::tools
