#pragma once

#include "package/android/libraries.hpp"

namespace pipit::tools::android {

/// Fails unless `folder` is new, empty or an earlier export.
void check_gradle_folder(const fs::path& folder);
/// Writes a Gradle project. Its module `game` is Pipit's, and is written each time; all else only if it is missing.
void export_gradle(const Project& project, const Libraries& libraries, const fs::path& folder);

} // namespace pipit::tools::android
