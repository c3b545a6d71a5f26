#include "import/font.hpp"

#include <pipit/base/geometry.hpp>

#include "cook/characters.hpp"
#include "import/harfbuzz.hpp"
#include "support/installation.hpp"
#include "tools/folder_test.hpp"

namespace pipit::tools {
namespace {

using Point = abi::OutlinePoint;

int kerning_of(const formats::Font& font, size_t first, size_t next) {
    for (uint32_t i = font.glyphs[first].first_kerning; i < font.glyphs[first + 1].first_kerning; ++i) {
        if (font.kerning[i].next == next) return font.kerning[i].amount;
    }
    return 0;
}

TEST(FontImport, KeepsWhatIsAskedForAndPresent) {
    const formats::Font font = import_font(read_file(PIPIT_TRUETYPE_FONT), {'H', ' ', U'Ж', U'猫'});
    std::vector<uint32_t> kept;
    for (const abi::GlyphInfo& glyph : font.info().glyphs) kept.push_back(glyph.codepoint);
    EXPECT_THAT(kept, ElementsAre(0, ' ', 'H', U'Ж'));
    EXPECT_GT(font.glyphs[1].first_point, 0u) << "the missing box is not blank";
    EXPECT_EQ(font.glyphs[1].first_point, font.glyphs[2].first_point) << "a space is";
    // From the font's own head, hhea and hmtx tables.
    EXPECT_EQ(std::tie(font.units_per_em, font.ascent, font.descent), std::tuple(2048, 1901, 483));
    EXPECT_EQ(font.glyphs[2].advance, 1540);
}

TEST(FontImport, FindsKerningInEachScript) {
    const formats::Font font = import_font(read_file(installation().default_font), {'.', 'A', 'H', 'V', U'Г', U'о'});
    EXPECT_LT(kerning_of(font, 2, 4), -10) << "AV";
    EXPECT_LT(kerning_of(font, 4, 1), -10) << "V.";
    EXPECT_LT(kerning_of(font, 5, 6), -10) << "Го";
    EXPECT_EQ(kerning_of(font, 3, 3), 0) << "HH";
}

/// Points close together along the curves of a glyph as the font stores them.
std::vector<Vec2> trace_cubics(const fs::path& file, char32_t character) {
    const Owned blob(hb_blob_create_from_file(file.c_str()), hb_blob_destroy);
    const Owned face(hb_face_create(blob, 0), hb_face_destroy);
    const Owned font(hb_font_create(face), hb_font_destroy);
    const Owned pen(hb_draw_funcs_create(), hb_draw_funcs_destroy);
    const auto on_cubic = [](hb_draw_funcs_t*, void* out, hb_draw_state_t* from, float x1, float y1, float x2, float y2,
                             float x3, float y3, void*) {
        for (int i = 0; i <= 1000; ++i) {
            const float t = i / 1000.0f, s = 1 - t;
            static_cast<std::vector<Vec2>*>(out)->push_back(
                Vec2{from->current_x, from->current_y} * (s * s * s) + Vec2{x1, y1} * (3 * s * s * t) +
                Vec2{x2, y2} * (3 * s * t * t) + Vec2{x3, y3} * (t * t * t));
        }
    };
    hb_draw_funcs_set_cubic_to_func(pen, on_cubic, nullptr, nullptr);
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(font, character, &glyph);
    std::vector<Vec2> trace;
    draw_glyph(font, glyph, pen, &trace);
    return trace;
}

TEST(FontImport, CubicCurvesStayWithinAUnitAndAHalf) {
    const std::vector<Vec2> trace = trace_cubics(PIPIT_OPENTYPE_FONT, 'S');
    const formats::Font font = import_font(read_file(PIPIT_OPENTYPE_FONT), {'S'});
    const auto at = [&](size_t i) { return Vec2{float(font.points[i].x), float(font.points[i].y)}; };
    size_t curves = 0;
    for (size_t i = font.glyphs[1].first_point; i < font.points.size(); ++i) {
        if (font.points[i].kind != Point::control) continue;
        ++curves;
        for (const float t : {0.2f, 0.5f, 0.8f}) {
            const Vec2 point = lerp(lerp(at(i - 1), at(i), t), lerp(at(i), at(i + 1), t), t);
            float nearest = 1000;
            for (const Vec2 original : trace) nearest = min(nearest, distance(point, original));
            EXPECT_LT(nearest, 1.5f);
        }
    }
    EXPECT_GT(curves, 8u);
}

TEST(FontImport, ABrokenFontNamesTheCause) {
    const auto message = [](ByteView file) { return failure_of([&] { return import_font(file, {'A'}); }); };
    Bytes font = read_file(PIPIT_TRUETYPE_FONT);
    for (const size_t size : {size_t{5}, size_t{100}, font.size() / 2})
        EXPECT_THAT(message({font.data(), size}), HasSubstr("cut short"));
    EXPECT_THAT(message({}), HasSubstr("not a TrueType or OpenType font"));
    EXPECT_THAT(message(bytes_of("wOF2....")), HasSubstr("not a TrueType or OpenType font"));
    std::fill(font.begin() + 400, font.end(), std::byte{0});
    EXPECT_THAT(message(font), HasSubstr("damaged"));
}

TEST(FontCharacters, ComeFromTextAndFromEveryFormOfEscape) {
    Characters found;
    add_characters(
        "\xef\xbb\xbf"
        R"(a Ж \u20ac \U0001F600 \u{3b1} \ud83d\ude01 \xe2\x99\xa5 \342\230\205 \\u4e00 \)",
        found);
    EXPECT_THAT(found, ElementsAre(U'α', U'Ж', U'€', U'★', U'♥', 0x1f600, 0x1f601));
}

} // namespace
} // namespace pipit::tools
