#pragma once

#include "compile/compiler.hpp"

namespace pipit::tools {

/// A message for each function that a source calls and whose result varies between machines or runs.
[[nodiscard]] std::vector<std::string> find_varying_calls(const std::vector<CompiledSource>& sources);

} // namespace pipit::tools
