#pragma once

#include <pipit/base/key_table.hpp>

#include "formats/glyph_raster.hpp"
#include "render/gles/textures.hpp"

namespace pipit::gles {

/// The bitmaps of recent glyphs, as white images on pages of the atlas, so that text and sprites share a draw.
class Glyphs {
public:
    /// No stamp has this key. It names one white texel, for plain rectangles.
    static constexpr uint64_t white = 1;

    struct Entry {
        const Page* page; ///< Null for a space.
        PixelRect texels;
        int32_t left; ///< From the stamp's position.
        int32_t top;
    };

    Glyphs(Textures& textures, abi::Ref<abi::AssetsApi> assets) : textures_(textures), assets_(assets) {}

    /// The texels stay where they are until the next `begin_frame`.
    [[nodiscard]] Entry find(uint64_t key) {
        const Entry* known = entries_.find(key);
        return known ? *known : entries_.insert(key, add(key));
    }
    /// Starts afresh if text of ever-changing size has filled the pages.
    void begin_frame();

private:
    Entry add(uint64_t key);

    Textures& textures_;
    abi::Ref<abi::AssetsApi> assets_;
    formats::GlyphRaster raster_;
    KeyTable<Entry> entries_{1024};
    Buffer<Pixel> pixels_;
    std::vector<Page*> pages_;
    size_t open_page_ = 0;
    PixelRect shelf_;            ///< The part of the open row that is taken.
    int32_t one_frame_rows_ = 0; ///< What the first frame after the last fresh start needed.
    bool fresh_ = true;
};

} // namespace pipit::gles
