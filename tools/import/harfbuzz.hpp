#pragma once

#include <hb.h>

#include <memory>
#include <vector>

#include "formats/font.hpp"

namespace pipit::tools {

/// Owns a HarfBuzz object: `Owned buffer(hb_buffer_create(), hb_buffer_destroy)`.
template <class T>
struct Owned : std::unique_ptr<T, void (*)(T*)> {
    Owned(T* object, void (*destroy)(T*)) : std::unique_ptr<T, void (*)(T*)>(object, destroy) {}
    operator T*() const { return this->get(); }
};

#if HB_VERSION_ATLEAST(7, 0, 0)
inline constexpr auto draw_glyph = hb_font_draw_glyph;
#else
inline constexpr auto draw_glyph = hb_font_get_glyph_shape;
#endif

/// A font that reads `file`, which must outlive it. The message of a failure does not name the file.
[[nodiscard]] Owned<hb_font_t> open_font(std::span<const std::byte> file);

/// A character that is kept, and the font's own number for its glyph.
struct KeptGlyph {
    char32_t character;
    hb_codepoint_t glyph;
};

/// Adds a glyph's outline to `points`, with each cubic curve as quadratic ones.
void add_outline(hb_font_t* font, hb_codepoint_t glyph, std::vector<abi::OutlinePoint>& points);

/// For each of `glyphs`, the pairs in which it comes first. `Kerning::next` is a place in `glyphs`.
[[nodiscard]] std::vector<std::vector<abi::Kerning>> find_kerning(hb_font_t* font,
                                                                  const std::vector<KeptGlyph>& glyphs);

} // namespace pipit::tools
