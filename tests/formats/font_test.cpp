#include "formats/font.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace pipit::formats {
namespace {

using Point = abi::OutlinePoint;

Font sample_font() {
    Font font{2048, 1900, 500, -3};
    font.begin_glyph(0, 600);
    font.begin_glyph('A', 1300);
    font.points = {{INT16_MIN, INT16_MAX, Point::move}, {INT16_MAX, INT16_MIN, Point::control}, {-1, 0, Point::curve}};
    font.kerning = {{1, -70}, {2, 300}};
    font.begin_glyph(0x1f600, 0);
    font.points.push_back({5, 6, Point::move});
    font.begin_glyph(UINT32_MAX, 0);
    return font;
}

template <class T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

TEST(Font, SurvivesEncoding) {
    const Font font = sample_font();
    const std::optional<Font> decoded = decode_font(encode_font(font));
    ASSERT_TRUE(decoded);
    const abi::FontInfo info = decoded->info();
    EXPECT_EQ(std::tie(info.units_per_em, info.ascent, info.descent, info.line_gap), std::tuple(2048, 1900, 500, -3));
    EXPECT_EQ(info.glyphs.count, 3u);
    EXPECT_TRUE(same_bytes(decoded->glyphs, font.glyphs));
    EXPECT_TRUE(same_bytes(decoded->kerning, font.kerning));
    EXPECT_TRUE(same_bytes(decoded->points, font.points));
}

TEST(Font, DamageIsRefusedOrLeavesRangesInBounds) {
    const std::vector<std::byte> good = encode_font(sample_font());
    for (size_t i = 0; i < good.size(); ++i) {
        EXPECT_FALSE(decode_font({good.data(), i}));
        for (const int value : {0, 1, 0x7f, 0xff}) {
            std::vector<std::byte> bad = good;
            bad[i] = static_cast<std::byte>(value);
            for (const Font font = decode_font(bad).value_or(Font{}); const abi::GlyphInfo& glyph : font.glyphs) {
                EXPECT_LE(glyph.first_point, font.points.size());
                EXPECT_LE(glyph.first_kerning, font.kerning.size());
            }
        }
    }
}

} // namespace
} // namespace pipit::formats
