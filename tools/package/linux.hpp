#pragma once

// The targets linux, linux-arm64 and linux-armhf.

#include "package/target.hpp"

namespace pipit::tools {

fs::path package_linux(const Target& target, const Project& project, const BuildOptions& options);
int simulate_under_qemu(const Target& target, const Project& project, platform::RunPlan plan);

} // namespace pipit::tools
