#pragma once

#include <string>

namespace pipit {

/// printf into a string.
[[nodiscard]] [[gnu::format(printf, 1, 2)]] std::string format(const char* pattern, ...);

} // namespace pipit
