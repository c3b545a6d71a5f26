#pragma once

#include "commands/launch.hpp"

namespace pipit::tools {

/// The flags with which src/engine/features.cpp lists only what this game uses.
[[nodiscard]] Command feature_flags(const Project& project, const BuiltGame& game);

} // namespace pipit::tools
