#include "cook/shaper.hpp"

#include <fribidi.h>
#include <linebreak.h>

#include <algorithm>

#include "import/sources.hpp"
#include "kit/text/marks.hpp"
#include "kit/text/strings_format.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

namespace marks = kit::marks;

hb_script_t script_of(char32_t c) { return hb_unicode_script(hb_unicode_funcs_get_default(), c); }

bool has_no_script(char32_t c) {
    const hb_script_t script = script_of(c);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

bool is_mark(char32_t c) {
    const hb_unicode_general_category_t kind = hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
    return kind >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK && kind <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK &&
           !marks::invisible(c);
}

/// False for the scripts in which each character has one glyph, which stands after the last.
bool needs_shaping(char32_t c) {
    constexpr hb_script_t simple[] = {HB_SCRIPT_LATIN,    HB_SCRIPT_GREEK, HB_SCRIPT_CYRILLIC, HB_SCRIPT_ARMENIAN,
                                      HB_SCRIPT_GEORGIAN, HB_SCRIPT_HAN,   HB_SCRIPT_HIRAGANA, HB_SCRIPT_KATAKANA,
                                      HB_SCRIPT_BOPOMOFO, HB_SCRIPT_HANGUL};
    if (marks::invisible(c)) return false;
    if (has_no_script(c)) return c >= 0x590 && c < 0x1e00; // Punctuation that such scripts share, as the danda.
    return std::ranges::count(simple, script_of(c)) == 0;
}

bool font_has(hb_font_t* font, char32_t c) {
    hb_codepoint_t glyph = 0;
    return marks::invisible(c) || (hb_font_get_nominal_glyph(font, c, &glyph) && glyph != 0);
}

std::u32string characters_of(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) characters += *take_character(text);
    return characters;
}

bool is_right_to_left(char32_t c) {
    const FriBidiCharType type = fribidi_get_bidi_type(c);
    return FRIBIDI_IS_LETTER(type) && FRIBIDI_IS_RTL(type) && !marks::invisible(c);
}

} // namespace

/// One line of a message, as far as its next '\n'.
class Shaper::Paragraph {
public:
    Paragraph(Shaper& shaper, std::string_view text, const std::string& locale, uint32_t& unnumbered)
        : shaper_(shaper), locale_(locale) {
        // An argument is most often a number, so it is ordered and broken as a digit is.
        while (!text.empty()) {
            const std::optional<uint32_t> argument = kit::strings::take_placeholder(text, unnumbered);
            const char32_t character = argument ? '0' : *take_character(text);
            if (character >= marks::first) fail("U+{:04X} is kept for Pipit's own use", uint32_t{character});
            if (argument > 9) fail("a message has at most 10 arguments");
            text_.push_back(character == '\t' ? ' ' : character);
            letters_.push_back({.argument = argument});
        }
    }

    [[nodiscard]] std::string prepare(bool right_to_left) {
        if (text_.empty()) return {};
        find_levels(right_to_left);
        find_breaks();
        find_fonts();
        for (size_t first = 0, end = 0; first < text_.size(); first = end) {
            const Letter& start = letters_[first];
            const auto joins = [&](const Letter& next) {
                return start.font && next.font == start.font && next.level == start.level &&
                       next.script == start.script;
            };
            for (end = first + 1; end < text_.size() && joins(letters_[end]);) ++end;
            start.font ? add_shaped(first, end) : add_plain(first);
        }
        turn_to(0);
        return std::move(out_);
    }

private:
    struct Letter {
        std::optional<uint32_t> argument;
        int level = 0;
        bool may_start_line = false;
        hb_font_t* font = nullptr; ///< Null unless it is shaped.
        hb_script_t script = HB_SCRIPT_COMMON;
    };

    void find_levels(bool right_to_left) {
        const auto size = static_cast<FriBidiStrIndex>(text_.size());
        std::vector<FriBidiCharType> types(size);
        std::vector<FriBidiBracketType> brackets(size);
        std::vector<FriBidiLevel> levels(size);
        FriBidiParType direction = right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
        fribidi_get_bidi_types(text_.data(), size, types.data());
        fribidi_get_bracket_types(text_.data(), size, types.data(), brackets.data());
        const FriBidiLevel count =
            fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), size, &direction, levels.data());
        if (count == 0 || count > 8) fail("its changes of direction are nested too deeply");
        for (size_t i = 0; i < text_.size(); ++i) letters_[i].level = static_cast<uint8_t>(levels[i]);
    }

    void find_breaks() {
        [[maybe_unused]] static const bool ready = (init_linebreak(), true);
        std::vector<char> after(text_.size());
        set_linebreaks_utf32(text_.data(), text_.size(), locale_.c_str(), after.data());
        for (size_t i = 1; i < text_.size(); ++i) {
            // Korean has spaces, and reads better when its words stay whole.
            const auto is_hangul = [](char32_t c) { return script_of(c) == HB_SCRIPT_HANGUL; };
            const bool in_korean_word = text_[i - 1] > ' ' && (is_hangul(text_[i]) || is_hangul(text_[i - 1])) &&
                                        text_[i - 1] != marks::may_break;
            letters_[i].may_start_line =
                after[i - 1] == LINEBREAK_ALLOWBREAK && !in_korean_word && !marks::LineBreaks::never_first(text_[i]);
        }
    }

    /// A letter and its marks come from one font, and so do the spaces and punctuation that follow a shaped word.
    void find_fonts() {
        for (size_t first = 0, end = 0; first < text_.size(); first = end) {
            for (end = first + 1; end < text_.size() && is_mark(text_[end]) && !letters_[first].argument;) ++end;
            const std::u32string cluster(text_.begin() + first, text_.begin() + end);
            const char32_t base = cluster[0];
            hb_font_t* const usual = shaper_.font_for(cluster);
            if (!usual) fail_for_font(cluster);

            const Letter* before = first > 0 ? &letters_[first - 1] : nullptr;
            const bool continues = before && before->font && before->level == letters_[first].level &&
                                   (has_no_script(base) || script_of(base) == before->script) &&
                                   std::ranges::all_of(cluster, [&](char32_t c) { return font_has(before->font, c); });
            // Digits stay plain, to match those of arguments.
            const bool follows = continues && (base < '0' || base > '9') && needs_shaping_at(first - 1);
            if (!follows && !needs_shaping(base) && cluster.size() == 1) continue;
            for (size_t i = first; i < end; ++i) {
                letters_[i].font = follows ? before->font : usual;
                letters_[i].script = follows ? before->script : script_near(first);
            }
        }
    }

    /// False for a plain letter that is shaped only because it has a mark.
    [[nodiscard]] bool needs_shaping_at(size_t index) const {
        while (index > 0 && has_no_script(text_[index]) && !needs_shaping(text_[index])) --index;
        return needs_shaping(text_[index]);
    }

    [[nodiscard]] hb_script_t script_near(size_t index) const {
        const auto found = std::find_if_not(text_.begin() + index, text_.end(), has_no_script);
        return found != text_.end() ? script_of(*found) : HB_SCRIPT_COMMON;
    }

    [[noreturn]] void fail_for_font(const std::u32string& cluster) const {
        const auto lacking = std::ranges::find_if(cluster, [&](char32_t c) { return !shaper_.font_for({&c, 1}); });
        const char32_t character = lacking != cluster.end() ? *lacking : cluster.back();
        std::string shown;
        append_character(shown, character);
        fail("no font has '{}' (U+{:04X}); put one that does in assets/, and list it in game.toml as fonts.fallbacks",
             shown, uint32_t{character});
    }

    void turn_to(int level) {
        for (; level_ < level; ++level_) append_character(out_, marks::turn);
        for (; level_ > level; --level_) append_character(out_, marks::turn_back);
    }

    /// Comes before each visible character. A hint is added only where the typesetter's own rule would be wrong.
    void begin(size_t index, char32_t character, bool starts_cluster) {
        const bool wanted = starts_cluster && letters_[index].may_start_line;
        if (index > 0 && !marks::is_space(character) && breaks_.before(character) != wanted)
            append_character(out_, wanted ? marks::may_break : marks::no_break);
        breaks_.pass(character);
        turn_to(letters_[index].level);
    }

    void add_plain(size_t index) {
        FriBidiChar character = text_[index];
        if (marks::invisible(character)) return;
        if (letters_[index].level % 2 != 0) fribidi_get_mirror_char(character, &character);
        begin(index, character, true);
        if (const std::optional<uint32_t> argument = letters_[index].argument) {
            out_ += fmt::format("{{{}}}", *argument);
        } else {
            append_character(out_, character);
        }
    }

    void add_shaped(size_t first, size_t end) {
        hb_font_t* const font = letters_[first].font;
        const bool backwards = letters_[first].level % 2 != 0;
        const Owned buffer(hb_buffer_create(), hb_buffer_destroy);
        hb_buffer_add_utf32(buffer, text_.data(), static_cast<int>(text_.size()), first, static_cast<int>(end - first));
        hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer, letters_[first].script);
        hb_buffer_set_language(buffer, hb_language_from_string(locale_.c_str(), -1));
        hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
        hb_shape(font, buffer, nullptr, 0);
        if (backwards) hb_buffer_reverse(buffer);

        hb_codepoint_t space = 0;
        hb_font_get_nominal_glyph(font, ' ', &space);
        unsigned count = 0;
        const hb_glyph_info_t* const glyphs = hb_buffer_get_glyph_infos(buffer, &count);
        const hb_glyph_position_t* const places = hb_buffer_get_glyph_positions(buffer, nullptr);
        for (unsigned i = 0; i < count; ++i) {
            const hb_codepoint_t glyph = glyphs[i].codepoint;
            const size_t index = glyphs[i].cluster;
            const bool blank = glyph == space && text_[index] == ' ';
            const bool starts_cluster = i == 0 || glyphs[i - 1].cluster != index;
            const char32_t code = blank ? marks::blank : shaper_.code_for(font, glyph);
            begin(index, code, starts_cluster);
            nudge(marks::right, places[i].x_offset);
            nudge(marks::up, places[i].y_offset);
            nudge(marks::wider, places[i].x_advance - (blank ? 0 : hb_font_get_glyph_h_advance(font, glyph)));
            append_character(out_, code);
        }
    }

    void nudge(marks::Nudge kind, int32_t amount) {
        constexpr int32_t middle = marks::nudge_range / 2;
        if (amount < -middle || amount >= middle) fail("its font moves a glyph by more than four ems");
        if (amount != 0) append_character(out_, marks::nudges + kind * marks::nudge_range + middle + amount);
    }

    Shaper& shaper_;
    const std::string& locale_;
    std::vector<uint32_t> text_;
    std::vector<Letter> letters_;
    marks::LineBreaks breaks_;
    int level_ = 0;
    std::string out_;
};

bool runs_right_to_left(std::string_view text) {
    int64_t lead = 0;
    for (const char32_t c : characters_of(text)) {
        if (FRIBIDI_IS_LETTER(fribidi_get_bidi_type(c))) lead += is_right_to_left(c) ? 1 : -1;
    }
    return lead > 0;
}

void Shaper::add_font(Bytes file) {
    Owned<hb_font_t> font = open_font(file);
    hb_font_set_scale(font, marks::shaped_units_per_em, marks::shaped_units_per_em);
    fonts_.push_back({std::move(file), std::move(font)});
}

bool Shaper::covers(std::string_view text) const {
    return std::ranges::all_of(characters_of(text), [this](char32_t c) { return font_for({&c, 1}) != nullptr; });
}

std::string Shaper::prepare(std::string_view text, const std::string& locale, bool right_to_left) {
    const std::string whole = composed(text);
    // A message that is all Latin, such as a name, reads left to right in any language.
    const bool turned = right_to_left && std::ranges::any_of(characters_of(whole), is_right_to_left);
    std::string out;
    if (turned) append_character(out, marks::right_to_left);
    uint32_t unnumbered = 0;
    for (size_t start = 0, end = 0; end < whole.size(); start = end + 1) {
        end = std::min(whole.find('\n', start), whole.size());
        out += Paragraph(*this, whole.substr(start, end - start), locale, unnumbered).prepare(turned);
        if (end < whole.size()) out += '\n';
    }
    return out;
}

std::optional<formats::Font> Shaper::shaped_font() const {
    if (glyphs_.empty()) return std::nullopt;
    formats::Font font{.units_per_em = marks::shaped_units_per_em};
    font.begin_glyph(0, 0);
    font.begin_glyph(marks::blank, 0);
    for (const auto& [source, glyph] : glyphs_) {
        font.begin_glyph(codes_.at({source, glyph}), hb_font_get_glyph_h_advance(source, glyph));
        add_outline(source, glyph, font.points);
    }
    font.begin_glyph(UINT32_MAX, 0);
    return font;
}

hb_font_t* Shaper::font_for(std::u32string_view characters) const {
    for (const Source& source : fonts_) {
        if (std::ranges::all_of(characters, [&](char32_t c) { return font_has(source.font, c); })) return source.font;
    }
    return nullptr;
}

char32_t Shaper::code_for(hb_font_t* font, hb_codepoint_t glyph) {
    const auto [place, added] = codes_.emplace(std::pair(font, glyph), marks::blank + 1 + glyphs_.size());
    if (added) glyphs_.push_back(place->first);
    if (place->second >= marks::nudges) fail("the translations need more than 32,767 shaped glyphs");
    return place->second;
}

} // namespace pipit::tools
