// Sets text in lines. Measuring and drawing are the same walk, so they cannot disagree.

#include <pipit/text.hpp>

#include <algorithm>
#include <cstdarg>
#include <cstdio>

#include <pipit/base/utf8.hpp>
#include <pipit/canvas.hpp>

namespace pipit {
namespace {

constexpr uint32_t zero_width_space = 0x200b;

/// Controls, joiners, variation selectors, the soft hyphen and the byte order mark.
bool invisible(uint32_t c) {
    return c < ' ' || (c >= 0x7f && c < 0xa0) || c == 0xad || (c >= zero_width_space && c <= 0x200f) ||
           (c >= 0xfe00 && c <= 0xfe0f) || c == 0xfeff;
}

/// Kana and Chinese characters are written without spaces, so a line may break before any of them.
bool breaks_before(uint32_t c) { return c >= 0x3041 && c < 0xa000; }

/// A font at a size.
struct Face {
    Face(abi::Ref<abi::AssetsApi> assets, uint32_t font, float size)
        : id(font),
          info(assets.call(&abi::AssetsApi::font, font)),
          scale(size / static_cast<float>(info->units_per_em)) {}

    /// The index of a character's glyph, or 0.
    [[nodiscard]] uint32_t find(uint32_t character) const {
        const abi::GlyphInfo* const first = info->glyphs.begin() + 1;
        const abi::GlyphInfo* const end = info->glyphs.end();
        if (first >= end) return 0;
        // Fonts start with an unbroken run of ASCII, in which a character's place is known.
        const uint32_t guess = character - first->codepoint;
        if (guess < static_cast<uint32_t>(end - first) && first[guess].codepoint == character) return guess + 1;
        const abi::GlyphInfo* const found = std::partition_point(
            first, end, [character](const abi::GlyphInfo& glyph) { return glyph.codepoint < character; });
        return found != end && found->codepoint == character ? static_cast<uint32_t>(found - first) + 1 : 0;
    }

    [[nodiscard]] float kerning(uint32_t glyph, uint32_t next) const {
        const abi::Kerning* const end = info->kerning.begin() + info->glyphs[glyph + 1].first_kerning;
        const abi::Kerning* const found =
            std::partition_point(info->kerning.begin() + info->glyphs[glyph].first_kerning, end,
                                 [next](const abi::Kerning& pair) { return pair.next < next; });
        return found != end && found->next == next ? units(found->amount) : 0;
    }

    [[nodiscard]] float units(int32_t font_units) const { return static_cast<float>(font_units) * scale; }

    uint32_t id;
    const abi::FontInfo* info;
    float scale;
};

class Typesetter {
public:
    /// With no `out`, it only measures.
    Typesetter(abi::Ref<abi::AssetsApi> assets, const TextStyle& style, Buffer<abi::Glyph>* out)
        : assets_(assets), style_(style), face_(assets, style.font.id, style.size), out_(out) {}

    /// Sets all of `text`, and returns its size.
    Vec2 set(std::string_view text) {
        if (text.empty() || !(style_.size > 0)) return {};
        const abi::FontInfo& font = *face_.info;
        const int anchor_column = static_cast<int>(style_.anchor) % 3;
        const int anchor_row = static_cast<int>(style_.anchor) / 3;
        const float anchor = 0.5f * static_cast<float>(anchor_column);
        const float align = style_.align == Align::automatic ? anchor : 0.5f * static_cast<float>(style_.align);
        const float line_step = face_.units(font.ascent + font.descent + font.line_gap) * style_.line_spacing;

        const size_t first = count();
        float widest = 0;
        float baseline = 0; // below the first line's
        for (;; baseline += line_step) {
            const size_t line_first = count();
            const Line line = set_line(text);
            move(line_first, {-align * line.width, baseline});
            widest = max(widest, line.width);
            if (line.last) break;
            text = line.rest;
        }

        const float height = baseline + face_.units(font.ascent + font.descent);
        const float block_width = style_.wrap > 0 ? style_.wrap : widest;
        const bool on_baseline = style_.anchor >= Anchor::baseline_left;
        const float drop = on_baseline ? 0 : face_.units(font.ascent) - 0.5f * static_cast<float>(anchor_row) * height;
        move(first, style_.at + Vec2{(align - anchor) * block_width, drop});
        return {widest, height};
    }

private:
    struct Line {
        float width;
        size_t glyph_count; ///< Of `out_`, at its end.
        std::string_view rest;
        bool last = false;
    };

    struct Letter {
        Face face;
        uint32_t glyph;
    };

    [[nodiscard]] size_t count() const { return out_ ? out_->size() : 0; }

    void move(size_t first, Vec2 offset) {
        for (size_t i = first; i < count(); ++i) (*out_)[i].at += offset;
    }

    [[nodiscard]] Letter letter(uint32_t character) const {
        if (const uint32_t glyph = face_.find(character)) return {face_, glyph};
        abi::Array<uint32_t> fonts;
        assets_.call(&abi::AssetsApi::fallback_fonts, &fonts);
        for (const uint32_t font : fonts) {
            const Face other(assets_, font, style_.size);
            if (const uint32_t glyph = other.find(character)) return {other, glyph};
        }
        // Bytes that are not text may come from a player, and are no fault of the game's fonts.
        if (character != not_utf8) assets_.call(&abi::AssetsApi::missing_glyph, character);
        return {face_, 0};
    }

    /// Sets as much of `text` as goes on one line, from the origin.
    Line set_line(std::string_view text) {
        float pen = 0;
        float word_end = 0;
        Line at_break{}; // the line, if it were to end at the last place where it may
        Letter previous{face_, 0};
        const auto width = [&] { return style_.wrap > 0 ? word_end : pen; }; // wrapped text sheds its last spaces
        while (!text.empty()) {
            const std::string_view from_here = text;
            uint32_t character = take_character(text);
            if (character == '\n') return {width(), count(), text};
            if (character == '\t') character = ' ';
            if (character == ' ' || character == zero_width_space) at_break = {word_end, count(), text};
            if (invisible(character)) continue;
            if (breaks_before(character)) at_break = {word_end, count(), from_here};

            const Letter next = letter(character);
            const bool kerned = previous.glyph != 0 && previous.face.id == next.face.id;
            const float x = pen + (kerned ? next.face.kerning(previous.glyph, next.glyph) : 0);
            pen = x + next.face.units(next.face.info->glyphs[next.glyph].advance);
            previous = next;
            if (character == ' ') continue;

            if (style_.wrap > 0 && pen > style_.wrap && word_end > 0) {
                if (at_break.width == 0) return {word_end, count(), from_here}; // a word longer than the line
                if (out_) out_->resize(at_break.glyph_count);
                return at_break;
            }
            if (out_) out_->push_back({{x, 0}, next.face.id, next.glyph, style_.size, style_.color});
            // A hyphen within a word may end a line. One that starts a word is a minus sign.
            if (character == '-' && word_end > at_break.width) at_break = {pen, count(), text};
            word_end = pen;
        }
        return {width(), count(), {}, true};
    }

    abi::Ref<abi::AssetsApi> assets_;
    const TextStyle& style_;
    Face face_;
    Buffer<abi::Glyph>* out_;
};

} // namespace

ShortText::ShortText(const char* pattern, ...) {
    std::va_list arguments;
    va_start(arguments, pattern);
    const int wanted = std::vsnprintf(text_, sizeof text_, pattern, arguments);
    va_end(arguments);
    size_ = static_cast<size_t>(clamp(wanted, 0, most_bytes));
    while (wanted > most_bytes && size_ > 0 && continues_character(text_[size_])) --size_;
}

Vec2 Assets::measure(std::string_view text, const TextStyle& style) const {
    return Typesetter(api_, style, nullptr).set(text);
}

Vec2 Canvas::text(std::string_view text, const TextStyle& style) {
    recording_.open(abi::RecordKind::glyph);
    Buffer<abi::Glyph>& glyphs = recording_.glyphs;
    const size_t first = glyphs.size();
    const Vec2 size = Typesetter(assets_.api_, style, &glyphs).set(text);

    // A renderer would trace the whole outline of a large or turned glyph only to find that it is out of view.
    constexpr float farthest_ink = 12; // ems from the pen; the widest ligatures reach about 10
    const Rect reach = visible_area().grown(farthest_ink * style.size);
    const abi::Glyph* const end = std::remove_if(
        glyphs.begin() + first, glyphs.end(), [&reach](const abi::Glyph& glyph) { return !reach.contains(glyph.at); });
    glyphs.resize(static_cast<size_t>(end - glyphs.begin()));
    return size;
}

} // namespace pipit
