#pragma once

#include <pipit/base/buffer.hpp>
#include <pipit/base/geometry.hpp>

#include "render/soft/tile.hpp"

namespace pipit::soft {

/// Premultiplied texels as the kernels read them, and what is known of where they are clear or opaque.
struct Texture {
    /// Kernels read whole vectors and then mask them, so this many texels before the first and after the last
    /// must be readable.
    static constexpr int32_t margin = 2 * group_width;

    const Pixel* pixels = nullptr;
    int32_t width = 0;
    int32_t height = 0;
    int32_t stride = 0;
    float density = 1;
    bool opaque = false;

    /// For drawing texel for pixel; null if unknown. See `mask_index`. A bit of `visible` says that some texel of
    /// that group shows, and a bit of `solid` that all of them are opaque.
    const Rows* visible = nullptr;
    const Rows* solid = nullptr;
    int32_t mask_columns = 0;

    /// For drawing at any scale and angle; null if unknown. One value a texel, in rows of `stride`. A value of n
    /// says that all texels nearer than |n| are opaque, or clear if n is negative. See `clearance_distance`.
    const int8_t* clearance = nullptr;

    /// The mask for the groups that start at column `x` (from -63) in rows `64 * band` onwards (from -1).
    /// The mask for `x + 8` is the next one, so a tile's eight strips load as vectors.
    [[nodiscard]] int32_t mask_index(int32_t x, int32_t band) const {
        return ((band + 1) * group_width + (x & 7)) * mask_columns + (x >> 3) + tile_strips;
    }
    [[nodiscard]] int32_t mask_band_step() const { return group_width * mask_columns; }

    /// True only if every texel of `part` is known to be opaque.
    [[nodiscard]] bool opaque_in(const PixelRect& part) const;
};

/// The octagonal distance that `Texture::clearance` uses: 2 for a step along an axis, and 3 for a diagonal one.
[[nodiscard]] constexpr float clearance_distance(float x, float y) {
    return 2 * max(abs(x), abs(y)) + min(abs(x), abs(y));
}

/// A texture with its own memory.
class TextureStore {
public:
    /// Makes room for texels, which the caller writes in rows of `texture().stride`. Forgets all analysis.
    Pixel* reset(int32_t width, int32_t height, float density);
    void set_opaque(bool opaque) { texture_.opaque = opaque; }
    /// Finds whether every texel is opaque. That is cheap enough for a picture that changes every frame.
    void find_opacity();
    /// Also finds the masks and the clearance, so that hidden and empty pixels can be skipped.
    void analyse();

    [[nodiscard]] const Texture& texture() const { return texture_; }
    [[nodiscard]] size_t bytes() const;

private:
    void find_masks();
    void find_clearance();

    Texture texture_;
    Buffer<Pixel> pixels_;
    Buffer<Rows> masks_;
    Buffer<int8_t> clearance_;
};

} // namespace pipit::soft
