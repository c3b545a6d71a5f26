#pragma once

// What Android is told about a game: its manifest and its icon.

#include "package/android/libraries.hpp"

namespace pipit::tools::android {

inline constexpr int min_api = 28;
inline constexpr int target_api = 36;
inline constexpr char activity_class[] = "pipit.PipitActivity";

/// Who reads a manifest. Gradle takes the id, the versions and the packing of libraries from its own files.
enum class Reader { aapt, gradle };

/// Writes AndroidManifest.xml and res/ in `folder`.
void write_resources(const Project& project, const Libraries& libraries, Reader reader, const fs::path& folder);

/// The message for a game that must have an id, and has none.
[[nodiscard]] std::string missing_id(const Project& project);

} // namespace pipit::tools::android
