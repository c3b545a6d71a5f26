#include "render/soft/sprite_placement.hpp"

namespace pipit::soft::detail {
namespace {

/// How far across the sprite's rectangle a pixel is, from 0 to 1, along one of its sides.
struct Fraction {
    double origin; ///< At the screen's corner.
    double per_x;
    double per_y;
};

/// False if the sprite is shrunk so far that the kernels' 32-bit coordinates would wrap within a tile.
bool set_axis(TexelAxis& axis, const Fraction& fraction, int32_t size, bool mirrored, double most_texels_a_pixel) {
    const double scale = double{TexelAxis::one} * size;
    axis.per_x = fraction.per_x * scale;
    axis.per_y = fraction.per_y * scale;
    axis.origin = fraction.origin * scale + (axis.per_x + axis.per_y) * 0.5;
    if (!(abs(axis.per_x) + abs(axis.per_y) < most_texels_a_pixel * TexelAxis::one)) return false;
    const int32_t sign = mirrored ? -1 : 1;
    axis.step_x = sign * static_cast<int32_t>(__builtin_floor(axis.per_x + 0.5));
    axis.step_y = sign * static_cast<int32_t>(__builtin_floor(axis.per_y + 0.5));
    axis.size = size;
    axis.mirrored = mirrored;
    return __builtin_isfinite(axis.origin);
}

bool set_axes(Mapping& mapping, const Fraction& across, const Fraction& down, Flip flip) {
    const double limit = mapping.turned ? 800 : 2 * abi::max_image_side;
    const bool swap = has(flip, Flip::diagonal);
    return set_axis(mapping.u, swap ? down : across, mapping.source.width(), has(flip, swap ? Flip::y : Flip::x),
                    limit) &&
           set_axis(mapping.v, swap ? across : down, mapping.source.height(), has(flip, swap ? Flip::x : Flip::y),
                    limit);
}

} // namespace

PlacedSprite place_upright(Vec2 from, Vec2 to, const PixelRect& source, Flip flip, Filter filter, Mapping& mapping) {
    const PixelRect bounds{first_pixel(min(from.x, to.x)), first_pixel(min(from.y, to.y)),
                           first_pixel(max(from.x, to.x)), first_pixel(max(from.y, to.y))};
    if (bounds.empty()) return {};
    const double per_x = 1 / (double{to.x} - from.x);
    const double per_y = 1 / (double{to.y} - from.y);
    mapping.source = source;
    mapping.filter = filter;
    mapping.turned = false;
    if (!set_axes(mapping, {-from.x * per_x, per_x, 0}, {-from.y * per_y, 0, per_y}, flip)) return {};
    return {bounds, source};
}

PlacedSprite place_turned(const abi::Sprite& sprite, Vec2 near, Vec2 far, const Transform& to_pixels,
                          const PixelRect& source, Filter filter, Mapping& mapping) {
    // Without an angle of their own, the sprites of a batch share one map from the screen, and their edges agree.
    Transform place = to_pixels;
    if (sprite.angle != 0) {
        Transform own = Transform::rotation(sprite.angle);
        own.origin = sprite.at;
        place = to_pixels * own;
    } else {
        near += sprite.at;
        far += sprite.at;
    }

    const Vec2 center = place.point((near + far) * 0.5f);
    const Vec2 across = place.x_axis * ((far.x - near.x) * 0.5f);
    const Vec2 down = place.y_axis * ((far.y - near.y) * 0.5f);
    // The spare half pixel covers rounding and the nudge; the texel coordinates decide what is drawn.
    const Vec2 reach = Vec2{abs(across.x) + abs(down.x), abs(across.y) + abs(down.y)} * 1.003f + Vec2{0.5f, 0.5f};
    const PixelRect bounds{first_pixel(center.x - reach.x), first_pixel(center.y - reach.y),
                           first_pixel(center.x + reach.x), first_pixel(center.y + reach.y)};

    const double area = double{place.x_axis.x} * place.y_axis.y - double{place.x_axis.y} * place.y_axis.x;
    if (area == 0 || near.x == far.x || near.y == far.y) return {};
    const auto fraction = [&](float per_x, float per_y, double start, double end) -> Fraction {
        const double scale = 1 / (area * (end - start));
        return {-(double{per_x} * place.origin.x + double{per_y} * place.origin.y + start * area) * scale,
                per_x * scale, per_y * scale};
    };
    mapping.source = source;
    mapping.filter = filter;
    mapping.turned = true;
    if (!set_axes(mapping, fraction(place.y_axis.y, -place.y_axis.x, near.x, far.x),
                  fraction(-place.x_axis.y, place.x_axis.x, near.y, far.y), sprite.flip())) {
        return {};
    }
    return {bounds, source};
}

} // namespace pipit::soft::detail

namespace pipit::soft {

Mapping repeating(const PlacedSprite& placed, Flip flip) {
    const auto point = [](int32_t x, int32_t y) { return Vec2{static_cast<float>(x), static_cast<float>(y)}; };
    const PixelRect& bounds = placed.bounds;
    Mapping mapping{};
    detail::place_upright(point(bounds.left, bounds.top), point(bounds.right, bounds.bottom), placed.source, flip,
                          Filter::nearest, mapping);
    return mapping;
}

} // namespace pipit::soft
