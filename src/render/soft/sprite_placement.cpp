#include "render/soft/sprite_placement.hpp"

namespace pipit::soft::detail {
namespace {

/// How far across the sprite's rectangle a pixel is, from 0 to 1, along one of its sides.
struct Fraction {
    double origin; ///< At the screen's corner.
    double per_x;
    double per_y;
};

/// False if the sprite is so thin that one pixel steps over the largest image.
bool set_axis(TexelAxis& axis, const Fraction& fraction, int32_t size, bool mirrored) {
    const double scale = double{TexelAxis::one} * size;
    axis.per_x = fraction.per_x * scale;
    axis.per_y = fraction.per_y * scale;
    axis.origin = fraction.origin * scale + (axis.per_x + axis.per_y) * 0.5;
    if (!(abs(axis.per_x) + abs(axis.per_y) < 2.0 * abi::max_image_side * TexelAxis::one)) return false;
    const int32_t sign = mirrored ? -1 : 1;
    axis.step_x = sign * static_cast<int32_t>(__builtin_floor(axis.per_x + 0.5));
    axis.step_y = sign * static_cast<int32_t>(__builtin_floor(axis.per_y + 0.5));
    axis.size = size;
    axis.mirrored = mirrored;
    return __builtin_isfinite(axis.origin);
}

bool set_axes(Mapping& mapping, const Fraction& across, const Fraction& down, Flip flip) {
    const bool swap = has(flip, Flip::diagonal);
    return set_axis(mapping.u, swap ? down : across, mapping.source.width(), has(flip, swap ? Flip::y : Flip::x)) &&
           set_axis(mapping.v, swap ? across : down, mapping.source.height(), has(flip, swap ? Flip::x : Flip::y));
}

/// One axis of a turned sprite's space: a point's coordinate on it is `(dot(normal, point) - offset) / area`.
struct TurnedAxis {
    double normal_x;
    double normal_y;
    double offset;
    double area;

    TurnedAxis(Vec2 normal, Vec2 origin, double determinant)
        : normal_x(normal.x),
          normal_y(normal.y),
          offset(normal_x * origin.x + normal_y * origin.y),
          area(determinant) {}

    [[nodiscard]] Fraction fraction(double start, double end) const {
        const double scale = 1 / (area * (end - start));
        return {-(offset + start * area) * scale, normal_x * scale, normal_y * scale};
    }

    [[nodiscard]] Slab slab(double start, double end) const {
        // With the steps pointing right, or else down, a pixel on a left or top side is inside.
        const bool forwards = normal_x > 0 || (normal_x == 0 && normal_y > 0);
        const double scale = (forwards ? 65536 : -65536) / __builtin_sqrt(normal_x * normal_x + normal_y * normal_y);
        const auto whole = [scale](double value) {
            return static_cast<int32_t>(__builtin_floor(clamp(value * scale, -0.9e9, 0.9e9) + 0.5));
        };
        const double at_first_centre = offset - (normal_x + normal_y) * 0.5;
        const int32_t a = whole(at_first_centre + start * area);
        const int32_t b = whole(at_first_centre + end * area);
        return {whole(normal_x), whole(normal_y), min(a, b), max(a, b)};
    }
};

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
    // The spare half pixel covers rounding; the slabs decide what is drawn.
    const Vec2 reach = Vec2{abs(across.x) + abs(down.x), abs(across.y) + abs(down.y)} + Vec2{0.5f, 0.5f};
    const PixelRect bounds{first_pixel(center.x - reach.x), first_pixel(center.y - reach.y),
                           first_pixel(center.x + reach.x), first_pixel(center.y + reach.y)};

    const double area = double{place.x_axis.x} * place.y_axis.y - double{place.x_axis.y} * place.y_axis.x;
    if (area == 0 || near.x == far.x || near.y == far.y) return {};
    const TurnedAxis x({place.y_axis.y, -place.y_axis.x}, place.origin, area);
    const TurnedAxis y({-place.x_axis.y, place.x_axis.x}, place.origin, area);
    mapping.source = source;
    mapping.filter = filter;
    mapping.turned = true;
    if (!set_axes(mapping, x.fraction(near.x, far.x), y.fraction(near.y, far.y), sprite.flip())) return {};
    mapping.slabs[0] = x.slab(near.x, far.x);
    mapping.slabs[1] = y.slab(near.y, far.y);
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
