#pragma once

#include <string>
#include <string_view>

namespace pipit::tools {

/// A locale as devices spell it, such as "pt-BR" for "pt_br" and "sr-Latn" for "sr@latin"; empty if it is none.
[[nodiscard]] std::string normal_locale(std::string_view text);

/// What its speakers call a locale's language; empty if it is not a common one.
[[nodiscard]] std::string_view native_name(std::string_view locale);

} // namespace pipit::tools
