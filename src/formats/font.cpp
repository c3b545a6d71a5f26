#include "formats/font.hpp"

namespace pipit::formats {
namespace {

/// Reads numbers of seven bits to a byte, low bits first, with the sign in the lowest bit.
struct NumberReader {
    std::span<const std::byte> rest;
    bool failed = false;

    /// The number in two's complement, so that sums of damaged ones wrap harmlessly.
    uint32_t next() {
        uint32_t bits = 0;
        for (uint32_t shift = 0; shift < 32 && !rest.empty(); shift += 7) {
            const auto byte = static_cast<uint32_t>(rest.front());
            rest = rest.subspan(1);
            bits |= (byte & 0x7f) << shift;
            if (byte < 0x80) return (bits >> 1) ^ (0 - (bits & 1));
        }
        failed = true;
        return 0;
    }
    int32_t next_signed() { return static_cast<int32_t>(next()); }
    /// Adds the next number to `total`. Each thing counted takes a byte or more, which bounds it.
    uint32_t add_count(uint32_t total) {
        const uint32_t count = next();
        failed |= uint64_t{total} + count > rest.size();
        return failed ? total : total + count;
    }
};

} // namespace

std::optional<Font> decode_font(std::span<const std::byte> bytes) {
    NumberReader in{bytes};
    Font font{in.next_signed(), in.next_signed(), in.next_signed(), in.next_signed()};
    const uint32_t count = in.add_count(0);
    if (count == 0 || font.units_per_em <= 0) return {};

    font.glyphs.resize(count + 1);
    uint32_t codepoint = 0;
    for (uint32_t i = 0; i < count; ++i) {
        abi::GlyphInfo& glyph = font.glyphs[i];
        glyph.codepoint = codepoint += in.next();
        glyph.advance = in.next_signed();
        font.glyphs[i + 1].first_point = in.add_count(glyph.first_point);
        font.glyphs[i + 1].first_kerning = in.add_count(glyph.first_kerning);
    }
    font.glyphs.back().codepoint = UINT32_MAX;
    font.kerning.resize(font.glyphs.back().first_kerning);
    font.points.resize(font.glyphs.back().first_point);

    for (uint32_t i = 0; i < count; ++i) {
        uint32_t next = 0;
        for (uint32_t pair = font.glyphs[i].first_kerning; pair < font.glyphs[i + 1].first_kerning; ++pair)
            font.kerning[pair] = {static_cast<uint16_t>(next += in.next()), static_cast<int16_t>(in.next())};
    }
    for (abi::OutlinePoint& point : font.points) point.kind = static_cast<abi::OutlinePoint::Kind>(in.next() & 3);
    for (const auto axis : {&abi::OutlinePoint::x, &abi::OutlinePoint::y}) {
        for (uint32_t i = 0; i < count; ++i) {
            uint32_t value = 0;
            for (uint32_t point = font.glyphs[i].first_point; point < font.glyphs[i + 1].first_point; ++point)
                font.points[point].*axis = static_cast<int16_t>(value += in.next());
        }
    }
    if (in.failed || !in.rest.empty()) return {};
    return font;
}

} // namespace pipit::formats
