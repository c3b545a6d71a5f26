#pragma once

// How glyphs land on pixels, for every renderer. Upright text of ordinary size is stamped from small bitmaps, which a
// renderer caches. Text that is large, turned or stretched is filled as a polygon, so it stays sharp too.

#include <optional>

#include <pipit/abi/assets.hpp>
#include <pipit/abi/draw.hpp>
#include <pipit/base/buffer.hpp>

namespace pipit::formats {

/// A bitmap of a glyph, and where its pen stands on the screen.
struct GlyphStamp {
    /// Names the bitmap: the font, the glyph, the size to 1/8 of a pixel, and the pen's X to 1/4. Never 0.
    uint64_t key;
    int32_t x;
    int32_t y;
};

/// Nothing if the glyph has to be filled from its outline.
[[nodiscard]] inline std::optional<GlyphStamp> stamp_of(const abi::Glyph& glyph, const Transform& to_pixels) {
    constexpr float largest_em = 128;
    const float em = glyph.size * to_pixels.x_axis.x;
    if (!to_pixels.upright() || to_pixels.x_axis.x != to_pixels.y_axis.y || !(em >= 1 && em <= largest_em)) return {};
    // The baseline is on a whole row, which keeps level strokes sharp.
    const Vec2 pen = to_pixels.point(glyph.at);
    const auto quarters = static_cast<int32_t>(floor(clamp(pen.x, -0x1p20f, 0x1p20f) * 4 + 0.5f));
    const auto row = static_cast<int32_t>(floor(clamp(pen.y, -0x1p20f, 0x1p20f) + 0.5f));
    const auto eighths = static_cast<uint32_t>(floor(em * 8 + 0.5f));
    const uint32_t shape = min(glyph.index, 0x7ffffu) << 13 | eighths << 2 | static_cast<uint32_t>(quarters & 3);
    return GlyphStamp{uint64_t{glyph.font} << 32 | shape, quarters >> 2, row};
}

/// Adds a glyph's outline to `edges`, in pixels.
void append_outline(const abi::FontInfo& font, const abi::Glyph& glyph, const Transform& to_pixels,
                    Buffer<abi::Edge>& edges);

/// Makes the bitmaps that stamps name.
class GlyphRaster {
public:
    /// No bitmap is wider or taller; a font that asks for more is cut off.
    static constexpr int32_t max_side = 1024;

    struct Bitmap {
        PixelRect bounds;        ///< From the stamp's position. Empty for a space.
        const uint8_t* coverage; ///< Rows with no gap between them, valid until the next call.
    };

    GlyphRaster();

    /// `font` is the one in the stamp's key.
    [[nodiscard]] Bitmap draw(const abi::FontInfo& font, uint64_t key);

private:
    Buffer<abi::Edge> edges_;
    Buffer<int32_t> area_steps_;
    Buffer<uint8_t> coverage_;
};

} // namespace pipit::formats
