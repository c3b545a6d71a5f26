#pragma once

#include "support/text.hpp"

namespace pipit::tools::web {

/// `text` as a JSON string, which is also one of JavaScript.
[[nodiscard]] std::string json_string(std::string_view text);
[[nodiscard]] std::string json_list(const Names& texts);

/// Joins files of src/platform/web/js/, without their comments, into one scope. `settings` is the JSON that they read.
[[nodiscard]] std::string join_scripts(const Names& names, std::string_view settings);

} // namespace pipit::tools::web
