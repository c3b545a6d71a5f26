#pragma once

// The target android.

#include "package/target.hpp"

namespace pipit::tools {

/// Writes an APK, an AAB or a Gradle project.
fs::path package_android(const Target& target, const Project& project, const BuildOptions& options);
/// Installs and starts the game through adb, and shows its log.
int play_on_android(const Target& target, const Project& project, const RunOptions& options);

} // namespace pipit::tools
