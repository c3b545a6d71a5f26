#pragma once

#include <map>

#include "import/font.hpp"
#include "import/harfbuzz.hpp"

namespace pipit::tools {

/// True if most of the letters of `text` are written right to left.
[[nodiscard]] bool runs_right_to_left(std::string_view text);

/// Turns text into what the kit's typesetter draws, as src/kit/text/marks.hpp describes it. Text that needs no shaping
/// stays as it is, so it can be drawn in any font.
class Shaper {
public:
    /// Adds a font to those that are tried, in order, for each character. The message does not name the file.
    void add_font(Bytes file);
    /// True if some font has each character of `text`.
    [[nodiscard]] bool covers(std::string_view text) const;
    /// Placeholders are kept. The message of a failure does not name the place.
    [[nodiscard]] std::string prepare(std::string_view text, const std::string& locale, bool right_to_left);
    /// The glyphs that prepared text refers to; nothing if there are none.
    [[nodiscard]] std::optional<formats::Font> shaped_font() const;

private:
    class Paragraph;
    struct Source {
        Bytes file;
        Owned<hb_font_t> font;
    };

    /// The first font that has all of `characters`.
    [[nodiscard]] hb_font_t* font_for(std::u32string_view characters) const;
    [[nodiscard]] char32_t code_for(hb_font_t* font, hb_codepoint_t glyph);

    std::vector<Source> fonts_;
    std::vector<std::pair<hb_font_t*, hb_codepoint_t>> glyphs_; ///< In the order of their codes.
    std::map<std::pair<hb_font_t*, hb_codepoint_t>, char32_t> codes_;
};

} // namespace pipit::tools
