#pragma once

// A cooked font is a run of variable-length whole numbers, most of them differences, so it is small and compresses
// well:
//
//     units_per_em ascent descent line_gap glyph_count
//     for each glyph:  codepoint  advance  point_count  kerning_count
//     for each pair:   next (less the previous of its glyph)  amount
//     for each point:  kind
//     for each point:  x (less the previous of its glyph)
//     for each point:  y (likewise)

#include <optional>
#include <span>
#include <vector>

#include <pipit/abi/assets.hpp>

namespace pipit::formats {

/// Owns what an `abi::FontInfo` points to.
struct Font {
    int32_t units_per_em = 1000;
    int32_t ascent = 0;
    int32_t descent = 0;
    int32_t line_gap = 0;
    std::vector<abi::GlyphInfo> glyphs; ///< With the closing entry.
    std::vector<abi::Kerning> kerning;
    std::vector<abi::OutlinePoint> points;

    /// Adds a glyph. The points and pairs added after it are its own. The last call adds the closing entry.
    void begin_glyph(uint32_t codepoint, int32_t advance) {
        glyphs.push_back(
            {codepoint, advance, static_cast<uint32_t>(points.size()), static_cast<uint32_t>(kerning.size())});
    }
    /// A view, whose count of glyphs leaves out the closing entry.
    [[nodiscard]] abi::FontInfo info() const {
        return {units_per_em,
                ascent,
                descent,
                line_gap,
                {glyphs.data(), static_cast<uint32_t>(glyphs.size() - 1)},
                abi::array_of(kerning),
                abi::array_of(points)};
    }
};

/// The font as a pack holds it.
[[nodiscard]] std::vector<std::byte> encode_font(const Font& font);
/// Nothing if the bytes are not a whole font.
[[nodiscard]] std::optional<Font> decode_font(std::span<const std::byte> bytes);

} // namespace pipit::formats
