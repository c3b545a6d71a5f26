#pragma once

#include "support/files.hpp"

namespace pipit::tools {

[[nodiscard]] inline bool is_synth(const fs::path& path) { return suffix_of(path) == ".synth"; }

/// Cooks the text of a .synth file. A message starts with `name` and the line.
[[nodiscard]] Bytes cook_synth(std::string_view text, std::string_view name);

} // namespace pipit::tools
