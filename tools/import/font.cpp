#include "import/font.hpp"

#include "import/harfbuzz.hpp"
#include "support/failure.hpp"

namespace pipit::tools {
namespace {

/// HarfBuzz treats a table that runs past the end of the file as empty, which would give blank glyphs and no message.
void check_tables(ByteView file) {
    const auto need = [file](uint64_t end) {
        if (end > file.size()) fail("the font is cut short; copy it again");
    };
    const auto number = [&](uint64_t offset, uint32_t size) {
        need(offset + size);
        uint64_t value = 0;
        for (const std::byte byte : file.subspan(offset, size)) value = value << 8 | static_cast<uint8_t>(byte);
        return value;
    };
    const std::string_view magic = text_of(file).substr(0, 4);
    if (magic != std::string_view("\0\1\0\0", 4) && magic != "OTTO" && magic != "true" && magic != "ttcf")
        fail("it is not a TrueType or OpenType font; use a .ttf or .otf file");

    // A header of 12 bytes, then 16 for each table: its tag, checksum, offset and size.
    const uint64_t header = magic == "ttcf" ? number(12, 4) : 0;
    bool has_outlines = false;
    for (uint64_t i = 0; i < number(header + 4, 2); ++i) {
        const uint64_t table = header + 12 + 16 * i;
        need(number(table + 8, 4) + number(table + 12, 4));
        const std::string_view tag = text_of(file).substr(table, 4);
        has_outlines |= tag == "glyf" || tag == "CFF " || tag == "CFF2";
    }
    if (!has_outlines) fail("the font has no outlines; bitmap and colour-bitmap fonts cannot be used");
}

/// The frame shown for a missing character. Many fonts leave their own blank.
void add_missing_box(formats::Font& font) {
    const auto twentieths = [&font](int32_t count) { return static_cast<int16_t>(count * font.units_per_em / 20); };
    font.begin_glyph(0, twentieths(12));
    const auto add_ring = [&](int32_t first_x, int32_t second_x, int32_t bottom, int32_t top) {
        const int32_t corners[][2] = {{first_x, bottom}, {first_x, top}, {second_x, top}, {second_x, bottom}};
        for (int i = 0; i <= 4; ++i) {
            font.points.push_back({twentieths(corners[i % 4][0]), twentieths(corners[i % 4][1]),
                                   i == 0 ? abi::OutlinePoint::move : abi::OutlinePoint::line});
        }
    };
    add_ring(2, 10, 0, 14);
    add_ring(9, 3, 1, 13);
}

} // namespace

Owned<hb_font_t> open_font(ByteView file) {
    check_tables(file);
    const Owned blob(hb_blob_create(reinterpret_cast<const char*>(file.data()), file.size(), HB_MEMORY_MODE_READONLY,
                                    nullptr, nullptr),
                     hb_blob_destroy);
    const Owned face(hb_face_create(blob, 0), hb_face_destroy);
    const Owned covered(hb_set_create(), hb_set_destroy);
    hb_face_collect_unicodes(face, covered);
    if (hb_face_get_glyph_count(face) == 0 || hb_set_is_empty(covered))
        fail("the font is damaged, or has no Unicode characters; export it again");
    return {hb_font_create(face), hb_font_destroy};
}

formats::Font import_font(ByteView file, const Characters& characters) {
    const Owned source = open_font(file);

    // Points are rounded to whole units, so a coarse grid is multiplied up.
    constexpr int32_t least_units = 1000;
    const auto units = static_cast<int32_t>(hb_face_get_upem(hb_font_get_face(source)));
    formats::Font font{.units_per_em = units * ((least_units + units - 1) / units)};
    hb_font_set_scale(source, font.units_per_em, font.units_per_em);
    hb_font_make_immutable(source);
    hb_font_extents_t extents{};
    hb_font_get_extents_for_direction(source, HB_DIRECTION_LTR, &extents);
    font.ascent = extents.ascender;
    font.descent = -extents.descender;
    font.line_gap = extents.line_gap;

    std::vector<KeptGlyph> kept(1);
    for (const char32_t character : characters) {
        hb_codepoint_t glyph = 0;
        if (hb_font_get_nominal_glyph(source, character, &glyph) && glyph != 0) kept.push_back({character, glyph});
    }
    if (kept.size() > UINT16_MAX)
        fail("the game uses {} of its characters, and the limit is {}; narrow the ranges in game.toml", kept.size() - 1,
             UINT16_MAX - 1);

    const std::vector<std::vector<abi::Kerning>> kerning = find_kerning(source, kept);
    add_missing_box(font);
    for (size_t i = 1; i < kept.size(); ++i) {
        font.begin_glyph(kept[i].character, hb_font_get_glyph_h_advance(source, kept[i].glyph));
        add_outline(source, kept[i].glyph, font.points);
        font.kerning.insert(font.kerning.end(), kerning[i].begin(), kerning[i].end());
    }
    font.begin_glyph(UINT32_MAX, 0);
    return font;
}

} // namespace pipit::tools
