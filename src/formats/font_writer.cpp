// Apart from the reader, so that a game does not link it.

#include <utility>

#include "formats/font.hpp"

namespace pipit::formats {

std::vector<std::byte> encode_font(const Font& font) {
    std::vector<std::byte> out;
    const auto put = [&out](int64_t number) {
        auto bits = static_cast<uint64_t>(number < 0 ? -2 * number - 1 : 2 * number);
        for (; bits >= 0x80; bits >>= 7) out.push_back(static_cast<std::byte>((bits & 0x7f) | 0x80));
        out.push_back(static_cast<std::byte>(bits));
    };
    const std::vector<abi::GlyphInfo>& glyphs = font.glyphs;
    const auto count = static_cast<int32_t>(glyphs.size() - 1);
    for (const int32_t number : {font.units_per_em, font.ascent, font.descent, font.line_gap, count}) put(number);

    for (int32_t i = 0; i < count; ++i) {
        put(int64_t{glyphs[i].codepoint} - (i > 0 ? glyphs[i - 1].codepoint : 0));
        put(glyphs[i].advance);
        put(glyphs[i + 1].first_point - glyphs[i].first_point);
        put(glyphs[i + 1].first_kerning - glyphs[i].first_kerning);
    }
    for (int32_t i = 0; i < count; ++i) {
        int32_t previous = 0;
        for (uint32_t pair = glyphs[i].first_kerning; pair < glyphs[i + 1].first_kerning; ++pair) {
            const abi::Kerning& kerning = font.kerning[pair];
            put(kerning.next - std::exchange(previous, kerning.next));
            put(kerning.amount);
        }
    }
    for (const abi::OutlinePoint& point : font.points) put(point.kind);
    for (const auto axis : {&abi::OutlinePoint::x, &abi::OutlinePoint::y}) {
        for (int32_t i = 0; i < count; ++i) {
            int32_t previous = 0;
            for (uint32_t point = glyphs[i].first_point; point < glyphs[i + 1].first_point; ++point) {
                const int32_t value = font.points[point].*axis;
                put(value - std::exchange(previous, value));
            }
        }
    }
    return out;
}

} // namespace pipit::formats
