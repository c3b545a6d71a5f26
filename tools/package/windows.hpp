#pragma once

// The target windows.

#include "package/target.hpp"

namespace pipit::tools {

fs::path package_windows(const Target& target, const Project& project, const BuildOptions& options);
int simulate_under_wine(const Target& target, const Project& project, platform::RunPlan plan);
int play_under_wine(const Target& target, const Project& project, const RunOptions& options);

} // namespace pipit::tools
