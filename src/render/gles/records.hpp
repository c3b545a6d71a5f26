#pragma once

// What the shaders read. Everything on the screen is a quad, and what quads share is in a table that they index.

#include <bit>

#include <pipit/abi/draw.hpp>
#include <pipit/base/buffer.hpp>

namespace pipit::gles {

/// One instance. It starts as `abi::Sprite` does, so that a sprite is mostly copied.
struct Quad {
    // `what` is an index into the table, with these and a sprite's `Flip` above it.
    static constexpr uint32_t nearest = 1 << 25;
    static constexpr uint32_t box = 1 << 26;
    static constexpr uint32_t polygon = 1 << 27;
    static constexpr uint32_t add = 1 << 28;
    // `how` is another index, with an image's layer above it, or 1 for a radial gradient.
    static constexpr int layer_shift = 24;

    Vec2 at;       ///< For a shape, the top left corner of its pixels.
    Vec2 scale;    ///< For a shape, the bottom right corner.
    float angle;   ///< For a box, the coverage inside it. For a polygon, how many edges cross the quad.
    uint32_t tint; ///< A `Color`. For an occluder, the number of the quad whose inside it is.
    uint32_t how;  ///< Indexes an image's transform, or a shape's paint.
    uint32_t what; ///< Indexes a look, a box, or a polygon's cell.
};
static_assert(sizeof(Quad) == sizeof(abi::Sprite) && offsetof(Quad, tint) == offsetof(abi::Sprite, tint));

/// A frame's shared values, which become the texels of an integer texture.
class Table {
public:
    static constexpr uint32_t width = 1024;
    /// The first entry is the identity transform.
    static constexpr uint32_t identity = 0;
    /// The next is a look that shows nothing.
    static constexpr uint32_t no_look = 2;

    struct Texel {
        uint32_t words[4];
    };

    void reset() {
        texels_.clear();
        add(Transform{});
        add(0, 0, 0, 0);
        add(0, 0, 0, 0);
    }
    // Each returns the index of the first texel that it adds.
    uint32_t add(uint32_t x, uint32_t y, uint32_t z, uint32_t w) {
        texels_.push_back({x, y, z, w});
        return size() - 1;
    }
    uint32_t add(Vec2 xy, Vec2 zw) { return add(bits(xy.x), bits(xy.y), bits(zw.x), bits(zw.y)); }
    uint32_t add(const Transform& transform) {
        const uint32_t index = add(transform.x_axis, transform.y_axis);
        add(transform.origin, {});
        return index;
    }
    /// A look says which texels an image's quad reads, how large they are in units, the point that they hang from,
    /// and the `part` of them that the quad covers.
    uint32_t add_look(const PixelRect& texels, const PixelRect& part, Vec2 size, Vec2 pivot) {
        const auto pair = [](int32_t x, int32_t y) { return static_cast<uint32_t>(x | y << 16); };
        const uint32_t index = add(pair(texels.left, texels.top), pair(texels.width(), texels.height()),
                                   pair(part.left, part.top), pair(part.right, part.bottom));
        add(size, pivot);
        return index;
    }

    [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(texels_.size()); }
    [[nodiscard]] const Texel* data() const { return texels_.data(); }
    [[nodiscard]] static uint32_t bits(float value) { return std::bit_cast<uint32_t>(value); }

private:
    Buffer<Texel> texels_;
};

/// Set once for a pass, or for each tile of its target.
struct PassUniforms {
    Vec2 corner; ///< Of the tile, in pixels.
    Vec2 size;
    float down;       ///< 1 if GL's rows go down the picture, and -1 in a window.
    float depth_step; ///< Levels of depth to a quad; at most 1.
};

/// Set once for a draw.
struct DrawUniforms {
    Vec2 texel_size;
    float first_quad;
    float occluders; ///< 1 in the opaque pass, else 0.
    int32_t columns; ///< `Texture::columns`.
};

/// Depth has this many levels, each four steps of a 16-bit buffer apart.
inline constexpr float depth_levels = 15000;

/// Which fragment shader a draw needs.
enum class Shading : uint8_t {
    nearest,
    bilinear,
    any, ///< Draws shapes too, and images with either filter, but costs more for each pixel.
    depth,
    tiled,  ///< As `any`, for a picture that is larger than the GPU's textures.
    either, ///< Not a shader: texel for pixel, for which both filters give the same.
};

} // namespace pipit::gles
