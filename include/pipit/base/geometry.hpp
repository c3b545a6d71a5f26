#pragma once

#include <pipit/base/math.hpp>

namespace pipit {

/// A point or a direction. X points right and Y down, so positive angles turn clockwise.
struct Vec2 {
    float x = 0;
    float y = 0;

    constexpr bool operator==(const Vec2&) const = default;
    constexpr Vec2 operator-() const { return {-x, -y}; }
    constexpr Vec2 operator+(Vec2 v) const { return {x + v.x, y + v.y}; }
    constexpr Vec2 operator-(Vec2 v) const { return {x - v.x, y - v.y}; }
    /// Multiplies X by X and Y by Y. See also `dot`.
    constexpr Vec2 operator*(Vec2 v) const { return {x * v.x, y * v.y}; }
    /// Divides X by X and Y by Y.
    constexpr Vec2 operator/(Vec2 v) const { return {x / v.x, y / v.y}; }
    constexpr Vec2 operator*(float k) const { return {x * k, y * k}; }
    constexpr Vec2 operator/(float k) const { return {x / k, y / k}; }
    friend constexpr Vec2 operator*(float k, Vec2 v) { return v * k; }
    constexpr Vec2& operator+=(Vec2 v) { return *this = *this + v; }
    constexpr Vec2& operator-=(Vec2 v) { return *this = *this - v; }
    constexpr Vec2& operator*=(float k) { return *this = *this * k; }
    constexpr Vec2& operator/=(float k) { return *this = *this / k; }

    void state(auto& archive) { archive.parts(x, y); }
};

[[nodiscard]] constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive if `b` points clockwise from `a`, and 0 if they are parallel.
[[nodiscard]] constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] inline float length(Vec2 v) { return sqrt(dot(v, v)); }
[[nodiscard]] inline float distance(Vec2 a, Vec2 b) { return length(b - a); }
/// `v` with length 1, or zero if it has no length.
[[nodiscard]] inline Vec2 normalized(Vec2 v) {
    const float size = length(v);
    return size > 0 ? v / size : Vec2{};
}
/// The unit vector at an angle from the X axis.
[[nodiscard]] inline Vec2 direction(float angle) {
    const SinCos turn = sin_cos(angle);
    return {turn.cos, turn.sin};
}
/// In radians clockwise from the X axis, from `-pi` to `pi`. That of a zero vector is 0.
[[nodiscard]] inline float angle_of(Vec2 v) { return atan2(v.y, v.x); }
/// `v` turned clockwise about the origin, by an angle in radians.
[[nodiscard]] inline Vec2 rotated(Vec2 v, float angle) {
    const Vec2 axis = direction(angle);
    return {v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
}

/// A rectangle from its top left corner and its size.
struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    [[nodiscard]] static constexpr Rect around(Vec2 center, Vec2 size) {
        return {center.x - size.x / 2, center.y - size.y / 2, size.x, size.y};
    }

    constexpr bool operator==(const Rect&) const = default;
    [[nodiscard]] constexpr float right() const { return x + width; }
    [[nodiscard]] constexpr float bottom() const { return y + height; }
    /// The top left one.
    [[nodiscard]] constexpr Vec2 corner() const { return {x, y}; }
    [[nodiscard]] constexpr Vec2 size() const { return {width, height}; }
    [[nodiscard]] constexpr Vec2 center() const { return {x + width / 2, y + height / 2}; }
    /// Its left and top edges are inside it, and the other two are not.
    [[nodiscard]] constexpr bool contains(Vec2 p) const {
        return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
    }
    /// False for rectangles that only share an edge.
    [[nodiscard]] constexpr bool overlaps(const Rect& r) const {
        return x < r.right() && r.x < right() && y < r.bottom() && r.y < bottom();
    }
    /// Larger by `margin` on every side; smaller if it is negative.
    [[nodiscard]] constexpr Rect grown(float margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }

    void state(auto& archive) { archive.parts(x, y, width, height); }
};

/// Whole pixels, from `left` and `top` up to but not including `right` and `bottom`.
struct PixelRect {
    int32_t left = 0;
    int32_t top = 0;
    int32_t right = 0;
    int32_t bottom = 0;

    constexpr bool operator==(const PixelRect&) const = default;
    [[nodiscard]] constexpr int32_t width() const { return right - left; }
    [[nodiscard]] constexpr int32_t height() const { return bottom - top; }
    [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }

    void state(auto& archive) { archive.parts(left, top, right, bottom); }
};

/// It is `empty` if they do not overlap, and its width or height may then be negative.
[[nodiscard]] constexpr PixelRect intersection(const PixelRect& a, const PixelRect& b) {
    return {max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom)};
}

/// An affine map: where the two axes and the origin go.
struct Transform {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 origin{};

    [[nodiscard]] static constexpr Transform translation(Vec2 offset) { return {.origin = offset}; }
    /// About the origin. A negative factor mirrors.
    [[nodiscard]] static constexpr Transform scaling(Vec2 factor) { return {{factor.x, 0}, {0, factor.y}, {}}; }
    /// Clockwise about the origin, in radians.
    [[nodiscard]] static Transform rotation(float angle) {
        const Vec2 axis = direction(angle);
        return {axis, {-axis.y, axis.x}, {}};
    }

    constexpr bool operator==(const Transform&) const = default;
    /// Maps a direction, which the origin does not move.
    [[nodiscard]] constexpr Vec2 vector(Vec2 v) const { return x_axis * v.x + y_axis * v.y; }
    /// Maps a position, which the origin does move.
    [[nodiscard]] constexpr Vec2 point(Vec2 p) const { return vector(p) + origin; }
    /// Applies `inner` first, then this.
    constexpr Transform operator*(const Transform& inner) const {
        return {vector(inner.x_axis), vector(inner.y_axis), point(inner.origin)};
    }
    /// What areas are multiplied by. Negative for a map that mirrors.
    [[nodiscard]] constexpr float determinant() const { return cross(x_axis, y_axis); }
    /// True if upright rectangles stay upright.
    [[nodiscard]] constexpr bool upright() const { return x_axis.y == 0 && y_axis.x == 0; }
    /// The map back. One that flattens the plane has none, and gives the identity.
    [[nodiscard]] constexpr Transform inverse() const {
        const float area = determinant();
        if (area == 0) return {};
        Transform back{Vec2{y_axis.y, -x_axis.y} / area, Vec2{-y_axis.x, x_axis.x} / area, {}};
        back.origin = -back.vector(origin);
        return back;
    }

    void state(auto& archive) { archive.parts(x_axis, y_axis, origin); }
};

} // namespace pipit
