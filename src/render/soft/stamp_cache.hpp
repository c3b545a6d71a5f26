#pragma once

#include <vector>

#include <pipit/base/key_table.hpp>

#include "formats/glyph_raster.hpp"
#include "render/soft/texture.hpp"

namespace pipit::soft {

/// Small textures that are made ready to be copied whole, which is the fastest way to paint: glyphs, in white, and
/// parts of images that are cut out, flipped or enlarged. Each stays valid until the next `begin_frame`.
class StampCache {
public:
    struct Stamp {
        const Texture* texture; ///< Null for a space.
        int32_t left;           ///< Of a glyph, from its pen.
        int32_t top;
    };

    explicit StampCache(abi::Ref<abi::AssetsApi> assets) : assets_(assets) {}

    [[nodiscard]] Stamp glyph(uint64_t key) {
        const Stamp* known = glyphs_.find(key);
        return known ? *known : add_glyph(key);
    }

    /// `source` with each texel repeated both ways. Null if it is not worth keeping, or there is no time to make it.
    [[nodiscard]] const Texture* part(const Texture& image, const PixelRect& source, Flip flip, int32_t repeat) {
        if (image.number == 0 || max(source.width(), source.height()) * repeat > tile_side) return nullptr;
        const uint32_t corner =
            static_cast<uint32_t>(source.top << 13 | source.left) << 3 | static_cast<uint32_t>(flip);
        const auto shape =
            static_cast<uint32_t>((source.width() - 1) << 12 | (source.height() - 1) << 6 | (repeat - 1));
        const uint64_t key = uint64_t{image.number} << 47 | uint64_t{shape} << 29 | corner;
        const Texture* const* known = parts_.find(key);
        return known ? *known : add_part(key, image, source, flip, repeat);
    }

    /// Starts afresh if the cache is full.
    void begin_frame();
    [[nodiscard]] size_t bytes() const { return bytes_; }

private:
    Stamp add_glyph(uint64_t key);
    const Texture* add_part(uint64_t key, const Texture& image, const PixelRect& source, Flip flip, int32_t repeat);
    /// Zeroed memory.
    template <class T>
    T* allocate(size_t count);
    /// A clear texture, and its first texel.
    std::pair<Texture*, Pixel*> add_texture(int32_t width, int32_t height);

    abi::Ref<abi::AssetsApi> assets_;
    formats::GlyphRaster raster_;
    KeyTable<Stamp> glyphs_{1024};
    KeyTable<const Texture*> parts_{512};
    std::vector<Buffer<std::byte>> chunks_;
    size_t open_chunk_ = 0;
    size_t bytes_ = 0;
    size_t one_frame_bytes_ = 0; ///< What the first frame after the last fresh start needed.
    bool fresh_ = true;
    int32_t new_parts_ = 0; ///< In this frame.
};

} // namespace pipit::soft
