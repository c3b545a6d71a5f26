#pragma once

#include <vector>

#include "formats/glyph_raster.hpp"
#include "formats/key_table.hpp"
#include "render/soft/texture.hpp"

namespace pipit::soft {

/// The bitmaps of recent glyphs, as white textures to tint.
class GlyphCache {
public:
    struct Entry {
        const Texture* texture; ///< Null for a space.
        int32_t left;           ///< From the stamp's position.
        int32_t top;
    };

    explicit GlyphCache(abi::Ref<abi::AssetsApi> assets) : assets_(assets) {}

    /// The texture stays valid until the next `begin_frame`.
    [[nodiscard]] Entry find(uint64_t key) {
        const Entry* known = entries_.find(key);
        return known ? *known : add(key);
    }
    /// Starts afresh if text of ever-changing size has filled the cache.
    void begin_frame();
    [[nodiscard]] size_t bytes() const { return bytes_; }

private:
    Entry add(uint64_t key);
    std::byte* allocate(size_t size);

    abi::Ref<abi::AssetsApi> assets_;
    formats::GlyphRaster raster_;
    formats::KeyTable<Entry> entries_{1024};
    std::vector<Buffer<std::byte>> chunks_;
    size_t open_chunk_ = 0;
    size_t bytes_ = 0;
    size_t one_frame_bytes_ = 0; ///< What the first frame after the last fresh start needed.
    bool fresh_ = true;
};

} // namespace pipit::soft
