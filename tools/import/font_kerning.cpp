// Kerning is found by shaping pairs of characters, so it works however the font stores it. The number of pairs grows
// with the square of the characters, so only those that could be kerned are tried.

#include <hb-ot.h>

#include <pipit/base/math.hpp>

#include "import/harfbuzz.hpp"
#include "support/parallel.hpp"

namespace pipit::tools {
namespace {

struct Candidate {
    size_t place;
    hb_script_t script;
};

bool has_kerning(hb_face_t* face) {
    constexpr hb_tag_t kern = HB_TAG('k', 'e', 'r', 'n');
    const hb_tag_t features[] = {kern, HB_TAG_NONE};
    const Owned lookups(hb_set_create(), hb_set_destroy);
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GPOS, nullptr, nullptr, features, lookups);
    const Owned old_table(hb_face_reference_table(face, kern), hb_blob_destroy);
    return !hb_set_is_empty(lookups) || hb_blob_get_length(old_table) > 0;
}

std::vector<Candidate> find_candidates(hb_face_t* face, const std::vector<KeptGlyph>& glyphs) {
    if (!has_kerning(face)) return {};
    std::vector<Candidate> candidates;
    for (size_t place = 1; place < glyphs.size(); ++place) {
        // Ideographs, syllable blocks and pictures come in thousands, and are set on a fixed grid.
        constexpr char32_t first_symbol = 0x2190;
        const char32_t character = glyphs[place].character;
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
        const bool is_cjk_punctuation = character >= 0x3000 && character < 0x3100;
        const bool is_symbol = script == HB_SCRIPT_COMMON && character >= first_symbol && !is_cjk_punctuation;
        if (!is_symbol && script != HB_SCRIPT_HAN && script != HB_SCRIPT_HANGUL && script != HB_SCRIPT_YI &&
            script != HB_SCRIPT_UNKNOWN && script != HB_SCRIPT_INHERITED)
            candidates.push_back({place, script == HB_SCRIPT_KATAKANA ? HB_SCRIPT_HIRAGANA : script});
    }
    return candidates;
}

/// How much further on `second` is drawn after `first` than their advances say.
int32_t measure_pair(hb_font_t* font, hb_buffer_t* buffer, KeptGlyph first, KeptGlyph second, hb_script_t script) {
    constexpr auto off = [](hb_tag_t tag) { return hb_feature_t{tag, 0, 0, ~0u}; };
    constexpr hb_feature_t no_substitution[] = {off(HB_TAG('l', 'i', 'g', 'a')), off(HB_TAG('c', 'l', 'i', 'g')),
                                                off(HB_TAG('c', 'a', 'l', 't')), off(HB_TAG('r', 'l', 'i', 'g')),
                                                off(HB_TAG('c', 'c', 'm', 'p')), off(HB_TAG('l', 'o', 'c', 'l'))};
    const hb_codepoint_t pair[] = {first.character, second.character};
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, pair, 2, 0, 2);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : script);
    hb_shape(font, buffer, no_substitution, std::size(no_substitution));

    unsigned count = 0;
    const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(buffer, &count);
    if (count != 2 || shaped[0].codepoint != first.glyph || shaped[1].codepoint != second.glyph) return 0;
    const hb_glyph_position_t* at = hb_buffer_get_glyph_positions(buffer, nullptr);
    return at[0].x_advance - at[0].x_offset + at[1].x_offset - hb_font_get_glyph_h_advance(font, first.glyph);
}

} // namespace

std::vector<std::vector<abi::Kerning>> find_kerning(hb_font_t* font, const std::vector<KeptGlyph>& glyphs) {
    const std::vector<Candidate> candidates = find_candidates(hb_font_get_face(font), glyphs);
    std::vector<std::vector<abi::Kerning>> kerning(glyphs.size());
    parallel_for(candidates.size(), [&](size_t index) {
        const Candidate first = candidates[index];
        const Owned buffer(hb_buffer_create(), hb_buffer_destroy);
        for (const Candidate second : candidates) {
            const hb_script_t script = first.script == HB_SCRIPT_COMMON ? second.script : first.script;
            if (second.script != script && second.script != HB_SCRIPT_COMMON) continue;
            const int32_t amount = measure_pair(font, buffer, glyphs[first.place], glyphs[second.place], script);
            if (amount == 0) continue;
            kerning[first.place].push_back(
                {static_cast<uint16_t>(second.place), static_cast<int16_t>(clamp(amount, INT16_MIN, INT16_MAX))});
        }
    });
    return kerning;
}

} // namespace pipit::tools
