#pragma once

#include "project/project.hpp"

namespace pipit::tools {

/// A game's manifest, icon and version, as a .res file.
[[nodiscard]] Bytes windows_resources(const Project& project);

} // namespace pipit::tools
