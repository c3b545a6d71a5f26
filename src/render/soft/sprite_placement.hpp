#pragma once

// Where a sprite lands on the pixels, and which texels each pixel reads. This is the only floating-point step in
// drawing an image: from here on it is integers, the same on every CPU.

#include <pipit/abi/draw.hpp>

#include "formats/source_rect.hpp"
#include "render/soft/texture.hpp"

namespace pipit::soft {

/// One texel coordinate across the screen, in 1/65536 of a texel from the source rectangle's corner.
/// It is computed exactly at each tile's corner and stepped from there, so that error never builds up.
struct TexelAxis {
    static constexpr int32_t one = 65536;

    double origin; ///< At the centre of pixel (0, 0).
    double per_x;
    double per_y;
    int32_t step_x;
    int32_t step_y;
    int32_t size; ///< Of the source rectangle, in texels.
    bool mirrored;

    /// The value at a tile's top left pixel.
    [[nodiscard]] int64_t at_corner(int32_t x, int32_t y) const {
        // The nudge is more than steps can drift in a tile. A pixel exactly between two texels always takes the
        // same side, which keeps the texels of enlarged pixel art equally wide.
        constexpr double nudge = 64.5;
        const double exact = clamp(origin + per_x * x + per_y * y + nudge, -0x1p60, 0x1p60);
        const auto value = static_cast<int64_t>(__builtin_floor(exact));
        return mirrored ? int64_t{size} * one - 1 - value : value;
    }
};

/// The pixels between two opposite sides of a turned sprite: those for which `step_x * x + step_y * y` is at least
/// `low` and below `high`. The steps depend only on the sides' direction, so sprites that share a side agree on it.
struct Slab {
    int32_t step_x; ///< A unit vector, in 1/65536.
    int32_t step_y;
    int32_t low;
    int32_t high;
};

/// How pixels read a sprite that is not a plain copy.
struct Mapping {
    TexelAxis u;
    TexelAxis v;
    PixelRect source;
    Filter filter;
    bool turned;
    Slab slabs[2]; ///< If it is turned, only pixels in both are drawn. Otherwise its bounds are exact.
};

struct PlacedSprite {
    PixelRect bounds; ///< Not yet clipped. Empty if nothing is drawn.
    PixelRect source;
    /// If each texel is simply a square of whole pixels, their side. Otherwise 0, and a mapping says what they read.
    int32_t repeat = 0;
};

/// The mapping for a sprite that has a `repeat`, for when it cannot be copied.
[[nodiscard]] Mapping repeating(const PlacedSprite& placed, Flip flip);

namespace detail {

/// The first pixel whose centre is at or past `edge`.
inline int32_t first_pixel(float edge) { return static_cast<int32_t>(ceil(clamp(edge, -0x1p20f, 0x1p20f) - 0.5f)); }

PlacedSprite place_upright(Vec2 from, Vec2 to, const PixelRect& source, Flip flip, Filter filter, Mapping& mapping);
PlacedSprite place_turned(const abi::Sprite& sprite, Vec2 near, Vec2 far, const Transform& to_pixels,
                          const PixelRect& source, Filter filter, Mapping& mapping);

} // namespace detail

/// Fills `mapping` unless the result has a `repeat`.
[[gnu::always_inline]] inline PlacedSprite place_sprite(const abi::Sprite& sprite, const abi::Cut& cut,
                                                        const Texture& texture, const abi::Batch& batch,
                                                        Mapping& mapping) {
    const PixelRect source = formats::source_texels(cut.source, texture.width, texture.height, texture.density);
    if (source.empty()) return {};
    const Flip flip = sprite.flip();
    const int32_t across = has(flip, Flip::diagonal) ? source.height() : source.width();
    const int32_t down = has(flip, Flip::diagonal) ? source.width() : source.height();
    const Vec2 size = Vec2{static_cast<float>(across), static_cast<float>(down)} / texture.density * sprite.scale;
    const Vec2 near = -cut.pivot * size;
    const Vec2 far = (Vec2{1, 1} - cut.pivot) * size;
    const Transform& to_pixels = batch.transform;
    if (sprite.angle != 0 || !to_pixels.upright()) {
        return detail::place_turned(sprite, near, far, to_pixels, source, batch.filter, mapping);
    }

    const Vec2 zoom{to_pixels.x_axis.x, to_pixels.y_axis.y};
    const Vec2 from = (sprite.at + near) * zoom + to_pixels.origin;
    const Vec2 to = (sprite.at + far) * zoom + to_pixels.origin;
    const PixelRect bounds{detail::first_pixel(from.x), detail::first_pixel(from.y), detail::first_pixel(to.x),
                           detail::first_pixel(to.y)};
    const int32_t repeat = bounds.width() == across ? 1 : bounds.width() / across;
    if (repeat > 0 && repeat <= tile_side && bounds.width() == repeat * across &&
        bounds.height() == int64_t{repeat} * down) {
        // Filtering must not be able to move a texel by more than a rounding error.
        const auto off = [](Vec2 a, int32_t x, int32_t y) {
            return __builtin_fabsf(a.x - static_cast<float>(x)) + __builtin_fabsf(a.y - static_cast<float>(y));
        };
        const bool nearest = batch.filter == Filter::nearest;
        const float error =
            off(to - from, bounds.width(), bounds.height()) + (nearest ? 0 : off(from, bounds.left, bounds.top));
        if (error < 0x1p-8f && (nearest || repeat == 1)) return {bounds, source, repeat};
    }
    return detail::place_upright(from, to, source, flip, batch.filter, mapping);
}

} // namespace pipit::soft
