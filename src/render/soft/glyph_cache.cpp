#include "render/soft/glyph_cache.hpp"

namespace pipit::soft {
namespace {

constexpr size_t chunk_size = 1 << 20;
constexpr size_t budget = 3 << 20;

} // namespace

void GlyphCache::begin_frame() {
    if (fresh_) one_frame_bytes_ = bytes_;
    // A page of text that needs more than the budget must not be drawn from scratch in every frame.
    fresh_ = bytes_ > max(budget, 2 * one_frame_bytes_);
    if (!fresh_) return;
    entries_.clear();
    for (Buffer<std::byte>& chunk : chunks_) chunk.clear();
    open_chunk_ = 0;
    bytes_ = 0;
}

std::byte* GlyphCache::allocate(size_t size) {
    size = (size + alignof(Texture) - 1) / alignof(Texture) * alignof(Texture);
    bytes_ += size;
    for (;; ++open_chunk_) {
        if (open_chunk_ == chunks_.size()) chunks_.emplace_back().reserve(max(chunk_size, size));
        Buffer<std::byte>& chunk = chunks_[open_chunk_];
        if (chunk.size() + size <= chunk.capacity()) return chunk.extend(size);
    }
}

GlyphCache::Entry GlyphCache::add(uint64_t key) {
    const abi::FontInfo* font = assets_.call(&abi::AssetsApi::font, static_cast<uint32_t>(key >> 32));
    const auto [bounds, coverage] = raster_.draw(*font, key);
    const auto count = static_cast<size_t>(bounds.width() * bounds.height());
    std::byte* memory = allocate(sizeof(Texture) + (count + 2 * Texture::margin) * sizeof(Pixel));
    if (count == 0) return entries_.insert(key, {});

    Pixel* pixels = new (memory + sizeof(Texture)) Pixel[count + 2 * Texture::margin]{} + Texture::margin;
    for (size_t i = 0; i < count; ++i) pixels[i] = coverage[i] * 0x01010101u;
    const Texture* texture = new (memory)
        Texture{.pixels = pixels, .width = bounds.width(), .height = bounds.height(), .stride = bounds.width()};
    return entries_.insert(key, {texture, bounds.left, bounds.top});
}

} // namespace pipit::soft
