#include "render/gles/glyphs.hpp"

namespace pipit::gles {

void Glyphs::begin_frame() {
    constexpr int32_t usual_rows = abi::atlas_side * 3 / 4;
    const int32_t rows = static_cast<int32_t>(open_page_) * abi::atlas_side + shelf_.bottom;
    if (fresh_) one_frame_rows_ = rows;
    // A page of text that needs more than usual must not be drawn from scratch in every frame.
    fresh_ = rows > max(usual_rows, 2 * one_frame_rows_);
    if (!fresh_) return;
    entries_.clear();
    for (Page* page : pages_) textures_.evict(*page);
    open_page_ = 0;
    shelf_ = {};
}

Glyphs::Entry Glyphs::add(uint64_t key) {
    static_assert(formats::GlyphRaster::max_side <= abi::atlas_side);
    static constexpr uint8_t full = 255;
    formats::GlyphRaster::Bitmap bitmap{{0, 0, 1, 1}, &full};
    if (key != white)
        bitmap = raster_.draw(*assets_.call(&abi::AssetsApi::font, static_cast<uint32_t>(key >> 32)), key);
    if (bitmap.bounds.empty()) return {};
    const int32_t width = bitmap.bounds.width();
    const int32_t height = bitmap.bounds.height();
    pixels_.resize(static_cast<size_t>(width) * height);
    for (size_t i = 0; i < pixels_.size(); ++i) pixels_[i] = bitmap.coverage[i] * 0x01010101u;

    if (shelf_.right + width > abi::atlas_side) shelf_ = {0, shelf_.bottom, 0, shelf_.bottom};
    if (shelf_.top + height > abi::atlas_side) {
        shelf_ = {};
        ++open_page_;
    }
    if (open_page_ == pages_.size()) {
        pages_.push_back(&textures_.new_page());
        pages_.back()->last_frame = Page::pinned;
    }
    const PixelRect texels{shelf_.right, shelf_.top, shelf_.right + width, shelf_.top + height};
    shelf_.right = texels.right;
    shelf_.bottom = max(shelf_.bottom, texels.bottom);
    if (!textures_.write(*pages_[open_page_], texels, pixels_.data())) return {};
    return {pages_[open_page_], texels, bitmap.bounds.left, bitmap.bounds.top};
}

} // namespace pipit::gles
