#pragma once

#include "support/files.hpp"

namespace pipit::tools {

/// Cooks the text of a .synth file. A message starts with `name` and the line.
[[nodiscard]] Bytes cook_synth(std::string_view text, std::string_view name);

} // namespace pipit::tools
