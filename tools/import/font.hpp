#pragma once

#include <set>

#include "formats/font.hpp"
#include "support/files.hpp"

namespace pipit::tools {

using Characters = std::set<char32_t>;

/// Those of `characters` that a TrueType or OpenType font has, with their outlines and kerning. The message does not
/// name the file.
[[nodiscard]] formats::Font import_font(ByteView file, const Characters& characters);

} // namespace pipit::tools
