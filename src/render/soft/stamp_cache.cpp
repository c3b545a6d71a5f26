#include "render/soft/stamp_cache.hpp"

#include <algorithm>

namespace pipit::soft {
namespace {

constexpr size_t budget = 3 << 20;
/// Past the budget, a frame still has room for what it adds. Only the pages that are used take memory.
constexpr size_t chunk_size = 4 << 20;
/// A source rectangle that moves in every frame is never used again, so the time spent on new parts is limited.
constexpr int32_t most_new_parts = 8;

} // namespace

void StampCache::begin_frame() {
    new_parts_ = 0;
    if (fresh_) one_frame_bytes_ = bytes_;
    // A page of text that needs more than the budget must not be drawn from scratch in every frame.
    fresh_ = bytes_ > max(budget, 2 * one_frame_bytes_);
    if (!fresh_) return;
    glyphs_.clear();
    parts_.clear();
    for (Buffer<std::byte>& chunk : chunks_) chunk.clear();
    open_chunk_ = 0;
    bytes_ = 0;
}

template <class T>
T* StampCache::allocate(size_t count) {
    const size_t size = (count * sizeof(T) + 7) / 8 * 8;
    bytes_ += size;
    for (;; ++open_chunk_) {
        if (open_chunk_ == chunks_.size()) chunks_.emplace_back().reserve(max(chunk_size, size));
        Buffer<std::byte>& chunk = chunks_[open_chunk_];
        if (chunk.size() + size <= chunk.capacity()) return new (chunk.extend(size)) T[count]{};
    }
}

std::pair<Texture*, Pixel*> StampCache::add_texture(int32_t width, int32_t height) {
    auto* texture = allocate<Texture>(1);
    return {texture, texture->lay_out(width, height, allocate<Pixel>(Texture::pixel_count(width, height)))};
}

StampCache::Stamp StampCache::add_glyph(uint64_t key) {
    const abi::FontInfo* font = assets_.call(&abi::AssetsApi::font, static_cast<uint32_t>(key >> 32));
    auto [bounds, coverage] = raster_.draw(*font, key);
    // A space takes a little memory too, so that spaces alone cannot grow the table without limit.
    const auto [texture, pixels] = add_texture(bounds.width(), bounds.height());
    for (int32_t y = 0; y < texture->height; ++y) {
        for (int32_t x = 0; x < texture->width; ++x) pixels[y * texture->stride + x] = *coverage++ * 0x01010101u;
    }
    return glyphs_.insert(key, {bounds.empty() ? nullptr : texture, bounds.left, bounds.top});
}

const Texture* StampCache::add_part(uint64_t key, const Texture& image, const PixelRect& source, Flip flip,
                                    int32_t repeat) {
    if (new_parts_ == most_new_parts) return nullptr;
    ++new_parts_;
    const bool swap = has(flip, Flip::diagonal);
    const int32_t across = swap ? source.height() : source.width();
    const int32_t down = swap ? source.width() : source.height();
    const auto [texture, pixels] = add_texture(across * repeat, down * repeat);
    for (int32_t y = 0; y < texture->height; ++y) {
        const int32_t row = has(flip, Flip::y) ? down - 1 - y / repeat : y / repeat;
        for (int32_t x = 0; x < across; ++x) {
            const int32_t column = has(flip, Flip::x) ? across - 1 - x : x;
            const Pixel texel =
                image.pixels[(source.top + (swap ? column : row)) * image.stride + source.left + (swap ? row : column)];
            std::fill_n(pixels + y * texture->stride + x * repeat, repeat, texel);
        }
    }
    texture->find_opacity();
    texture->find_masks(allocate<Rows>(texture->mask_count()));
    texture->find_dabs(allocate<Dab>(texture->dab_count()), allocate<DabPlace>(texture->dab_count()),
                       allocate<uint16_t>(2 * texture->height + 2));
    return parts_.insert(key, texture);
}

} // namespace pipit::soft
