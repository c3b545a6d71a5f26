#pragma once

// What the cooker and the typesetter agree on. Shaped text is still UTF-8, in reading order: its glyphs, their
// positions and its changes of direction are characters of Unicode's last private plane. So it can be measured, joined
// and passed around like any other.

#include <pipit/base/hash.hpp>
#include <pipit/base/utf8.hpp>

namespace pipit::kit::marks {

/// The font of every shaped glyph. No file can have this name.
inline constexpr char shaped_font_name[] = "?shaped";
inline constexpr uint32_t shaped_font = name_id(shaped_font_name);
inline constexpr int32_t shaped_units_per_em = 1000;

/// The first byte of every character from `first` on.
inline constexpr char lead_byte = '\xf4';
inline constexpr uint32_t first = 0x100000;
/// A glyph with no outline and no width, which is a space to the typesetter. The other glyphs follow it.
inline constexpr uint32_t blank = first;
/// A range for each `Nudge`, with no nudge in its middle. They apply to the next glyph.
inline constexpr uint32_t nudges = 0x108000;
inline constexpr int32_t nudge_range = 0x2000;
enum Nudge : uint32_t { right, up, wider };
/// What is between these runs the other way from what is around them. They nest, as Unicode's levels do.
inline constexpr uint32_t turn = 0x10e000;
inline constexpr uint32_t turn_back = 0x10e001;

/// Starts text whose lines line up on the right.
inline constexpr uint32_t right_to_left = 0x200f;
inline constexpr uint32_t may_break = 0x200b;
inline constexpr uint32_t no_break = 0x2060;

/// Controls, joiners, marks of direction, variation selectors, the soft hyphen and the byte order mark.
[[nodiscard]] constexpr bool invisible(uint32_t c) {
    if (c < 0xae) return is_control(c) || c == 0xad;
    return c == 0x61c || (c >= 0x200b && c <= 0x200f) || (c >= 0x202a && c <= 0x202e) || (c >= 0x2060 && c <= 0x2069) ||
           (c >= 0xfe00 && c <= 0xfe0f) || c == 0xfeff;
}

[[nodiscard]] constexpr bool is_space(uint32_t c) { return c == ' ' || c == blank; }

/// Says where a line may break, as it is shown each visible character in turn.
class LineBreaks {
public:
    /// True if a line may start with `c`, which comes next and is no space.
    [[nodiscard]] constexpr bool before(uint32_t c) const {
        if (is_space(last_)) return !never_first(c);
        // A hyphen within a word may end a line. One that starts a word is a minus sign.
        if (last_ == '-') return !is_space(before_last_);
        return (is_wide(c) || is_wide(last_)) && !closes(c) && !opens(last_);
    }
    /// True for the closing marks and small kana that no line of Chinese or Japanese starts with.
    [[nodiscard]] static constexpr bool never_first(uint32_t c) { return is_wide(c) && closes(c); }
    constexpr void pass(uint32_t c) {
        before_last_ = last_;
        last_ = c;
    }

private:
    /// Kana, Chinese characters and their punctuation are written without spaces.
    static constexpr bool is_wide(uint32_t c) {
        return (c >= 0x2e80 && c < 0xa000) || (c >= 0xf900 && c < 0xfb00) || (c >= 0xff01 && c < 0xffa0) ||
               (c >= 0x20000 && c < 0x40000);
    }
    static constexpr bool among(std::u16string_view list, uint32_t c) {
        for (const char16_t member : list) {
            if (member == c) return true;
        }
        return false;
    }
    static constexpr bool opens(uint32_t c) { return among(u"([{$\u00a3\u00a5‘“〈《「『【〔〖〘〝（［｛｢＄￥", c); }
    static constexpr bool closes(uint32_t c) {
        return among(
            u"!%),.:;?]}’”‥…\u3000、。々〉》」』】〕〗〙〜〟〻ゝゞ・ーヽヾ！％），．：；？］｝～｡｣､"
            u"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ",
            c);
    }

    uint32_t last_ = ' ';
    uint32_t before_last_ = ' ';
};

} // namespace pipit::kit::marks
