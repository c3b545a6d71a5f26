#include "platform/sim/screen_text.hpp"

#include <algorithm>

#include <pipit/base/utf8.hpp>

namespace pipit::platform {
namespace {

bool is_alphanumeric(uint32_t c) { return (c | 0x20) - 'a' < 26 || c - '0' < 10 || (c >= 0xc0 && c < 0x2000); }

} // namespace

ScreenText::ScreenText(abi::Ref<abi::ProbesApi> probes) {
    const abi::DrawList& list = *probes.call(&abi::ProbesApi::draw, false);
    if (list.passes.count == 0) return;
    const abi::Pass& screen = list.passes[list.passes.count - 1];
    for (const abi::Batch& batch : list.batches.span().subspan(screen.first_batch, screen.batch_count)) {
        if (batch.kind != abi::RecordKind::glyph) continue;
        std::optional<Vec2> pen;
        for (const abi::Glyph& glyph : list.glyphs.span().subspan(batch.first, batch.count)) {
            const abi::FontInfo& font = *probes.call(&abi::ProbesApi::font, glyph.font);
            const abi::GlyphInfo& shape = font.glyphs[glyph.index];
            const float width = static_cast<float>(shape.advance) * glyph.size / static_cast<float>(font.units_per_em);
            // In ems. Kerning is under a third, and a space is from a sixth to a whole one.
            const Vec2 jump = pen ? (glyph.at - *pen) / glyph.size : Vec2{0, 1};
            const bool same_line = abs(jump.y) < 0.05f && jump.x > -0.34f && jump.x < 1.1f;
            const Gap gap = !same_line ? Gap::line : jump.x > 0.14f ? Gap::word : Gap::none;
            pen = glyph.at + Vec2{width, 0};

            const Vec2 pixel = batch.transform.point(glyph.at + Vec2{width / 2, -glyph.size / 3});
            const PixelRect place{to_int(pixel.x), to_int(pixel.y), to_int(pixel.x + 1), to_int(pixel.y + 1)};
            letters_.push_back(
                {shape.codepoint, gap, pixel, glyph.color.a > 0 && !intersection(place, batch.clip).empty()});
        }
    }
}

std::optional<Vec2> ScreenText::find(std::string_view words) const {
    std::vector<uint32_t> wanted;
    while (!words.empty()) {
        if (const uint32_t character = take_character(words); character != ' ' && character != 0xa0)
            wanted.push_back(character);
    }
    std::optional<Vec2> found;
    bool found_alone = false;
    for (size_t first = 0, end = wanted.size(); first < end && end <= letters_.size(); ++first, ++end) {
        const std::span run = std::span(letters_).subspan(first, wanted.size());
        const Letter& middle = run[run.size() / 2];
        if (!std::ranges::equal(run, wanted, {}, &Letter::character)) continue;
        if (!middle.seen || within_word(first) || within_word(end)) continue;
        const bool alone = run[0].gap == Gap::line && (end == letters_.size() || letters_[end].gap == Gap::line);
        if (found_alone && !alone) continue;
        found = middle.pixel;
        found_alone = alone;
    }
    return found;
}

std::string ScreenText::describe() const {
    std::vector<std::string> lines;
    bool line_begun = false;
    for (const Letter& letter : letters_) {
        line_begun = line_begun && letter.gap != Gap::line;
        if (!letter.seen) continue;
        if (!std::exchange(line_begun, true)) lines.emplace_back();
        if (letter.gap == Gap::word) lines.back() += ' ';
        lines.back() += Utf8(letter.character < ' ' ? not_utf8 : letter.character);
    }
    lines.erase(std::unique(lines.begin(), lines.end()), lines.end()); // Text with a shadow is drawn twice.
    std::string text;
    for (const std::string& line : lines) text += (text.empty() ? "\"" : ", \"") + line + '"';
    return text.empty() ? "no text" : text;
}

/// True if this letter goes on a word that the one before is part of.
bool ScreenText::within_word(size_t index) const {
    return index < letters_.size() && letters_[index].gap == Gap::none && is_alphanumeric(letters_[index].character) &&
           is_alphanumeric(letters_[index - 1].character);
}

} // namespace pipit::platform
