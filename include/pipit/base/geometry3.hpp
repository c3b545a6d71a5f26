#pragma once

// Space is right-handed, as in glTF: X points right and Y up, and a camera looks along -Z.

#include <pipit/base/geometry.hpp>

namespace pipit {

/// A point or a direction in space.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    constexpr bool operator==(const Vec3&) const = default;
    constexpr Vec3 operator-() const { return {-x, -y, -z}; }
    constexpr Vec3 operator+(Vec3 v) const { return {x + v.x, y + v.y, z + v.z}; }
    constexpr Vec3 operator-(Vec3 v) const { return {x - v.x, y - v.y, z - v.z}; }
    /// Multiplies each part by its like. See also `dot` and `cross`.
    constexpr Vec3 operator*(Vec3 v) const { return {x * v.x, y * v.y, z * v.z}; }
    constexpr Vec3 operator*(float k) const { return {x * k, y * k, z * k}; }
    constexpr Vec3 operator/(float k) const { return {x / k, y / k, z / k}; }
    friend constexpr Vec3 operator*(float k, Vec3 v) { return v * k; }
    constexpr Vec3& operator+=(Vec3 v) { return *this = *this + v; }
    constexpr Vec3& operator-=(Vec3 v) { return *this = *this - v; }
    constexpr Vec3& operator*=(float k) { return *this = *this * k; }
    constexpr Vec3& operator/=(float k) { return *this = *this / k; }

    void state(auto& archive) { archive.parts(x, y, z); }
};

// These are templates so that a list in braces, as in `length({3, 4})`, still means a `Vec2`.

template <class = void>
[[nodiscard]] constexpr float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
/// Square to both, by the right hand: X crossed with Y is Z.
template <class = void>
[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class = void>
[[nodiscard]] float length(Vec3 v) {
    return sqrt(dot(v, v));
}
template <class = void>
[[nodiscard]] float distance(Vec3 a, Vec3 b) {
    return length(b - a);
}
/// `v` with length 1, or zero if it has no length.
template <class = void>
[[nodiscard]] Vec3 normalized(Vec3 v) {
    const float size = length(v);
    return size > 0 ? v / size : Vec3{};
}

/// A point in a camera's clip space, or a column of a matrix.
struct Vec4 {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 0;

    constexpr bool operator==(const Vec4&) const = default;
    constexpr Vec4 operator+(Vec4 v) const { return {x + v.x, y + v.y, z + v.z, w + v.w}; }
    constexpr Vec4 operator-(Vec4 v) const { return {x - v.x, y - v.y, z - v.z, w - v.w}; }
    constexpr Vec4 operator*(float k) const { return {x * k, y * k, z * k, w * k}; }
    /// Drops `w`, and does not divide by it.
    [[nodiscard]] constexpr Vec3 xyz() const { return {x, y, z}; }

    void state(auto& archive) { archive.parts(x, y, z, w); }
};

/// A rotation, as a quaternion of length 1.
struct Quat {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    /// Turns anticlockwise, as seen from where `axis` points. The axis may have any length.
    [[nodiscard]] static Quat around(Vec3 axis, float angle);
    /// Rolls about Z, then pitches about X, then yaws about Y.
    [[nodiscard]] static Quat from_angles(float yaw, float pitch, float roll = 0);
    /// Turns -Z to `forward`, with Y as near `up` as it can be.
    [[nodiscard]] static Quat facing(Vec3 forward, Vec3 up = {0, 1, 0});

    constexpr bool operator==(const Quat&) const = default;
    /// Applies `q` first, then this.
    constexpr Quat operator*(Quat q) const {
        return {w * q.x + x * q.w + y * q.z - z * q.y, w * q.y - x * q.z + y * q.w + z * q.x,
                w * q.z + x * q.y - y * q.x + z * q.w, w * q.w - x * q.x - y * q.y - z * q.z};
    }
    /// `v` turned about the origin.
    [[nodiscard]] constexpr Vec3 rotate(Vec3 v) const {
        const Vec3 axis{x, y, z};
        const Vec3 twice = cross(axis, v) * 2;
        return v + twice * w + cross(axis, twice);
    }
    /// The turn back, as long as its length is 1.
    [[nodiscard]] constexpr Quat inverse() const { return {-x, -y, -z, w}; }
    /// With its length made 1 again, which many products in a row need.
    [[nodiscard]] Quat normalized() const;

    void state(auto& archive) { archive.parts(x, y, z, w); }
};

/// `a` at 0 and `b` at 1, the short way round and at a steady speed.
[[nodiscard]] Quat slerp(Quat a, Quat b, float t);

/// An affine map: where the three axes and the origin go.
struct Transform3 {
    Vec3 x_axis{1, 0, 0};
    Vec3 y_axis{0, 1, 0};
    Vec3 z_axis{0, 0, 1};
    Vec3 origin{};

    [[nodiscard]] static constexpr Transform3 translation(Vec3 offset) { return {.origin = offset}; }
    [[nodiscard]] static constexpr Transform3 scaling(Vec3 factor) {
        return {{factor.x, 0, 0}, {0, factor.y, 0}, {0, 0, factor.z}, {}};
    }
    /// Scales, then turns, then moves to `at`.
    [[nodiscard]] static constexpr Transform3 place(Vec3 at, Quat turn = {}, Vec3 scale = {1, 1, 1}) {
        const auto [x, y, z, w] = turn;
        return {Vec3{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)} * scale.x,
                Vec3{2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)} * scale.y,
                Vec3{2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)} * scale.z, at};
    }
    [[nodiscard]] static constexpr Transform3 rotation(Quat turn) { return place({}, turn); }

    constexpr bool operator==(const Transform3&) const = default;
    /// Maps a direction, which the origin does not move.
    [[nodiscard]] constexpr Vec3 vector(Vec3 v) const { return x_axis * v.x + y_axis * v.y + z_axis * v.z; }
    /// Maps a position, which the origin does move.
    [[nodiscard]] constexpr Vec3 point(Vec3 p) const { return vector(p) + origin; }
    /// Applies `inner` first, then this.
    constexpr Transform3 operator*(const Transform3& inner) const {
        return {vector(inner.x_axis), vector(inner.y_axis), vector(inner.z_axis), point(inner.origin)};
    }
    /// Negative for a map that mirrors.
    [[nodiscard]] constexpr float determinant() const { return dot(x_axis, cross(y_axis, z_axis)); }
    /// The map back. One that flattens space has none, and gives the identity.
    [[nodiscard]] Transform3 inverse() const;
    /// The map that keeps normals square to their surfaces. It does not keep their length.
    [[nodiscard]] Transform3 for_normals() const;

    void state(auto& archive) { archive.parts(x_axis, y_axis, z_axis, origin); }
};

/// A projective map, by columns, as OpenGL stores it. Projections take what is in view to -w..w on each axis.
struct Mat4 {
    Vec4 x_axis{1, 0, 0, 0};
    Vec4 y_axis{0, 1, 0, 0};
    Vec4 z_axis{0, 0, 1, 0};
    Vec4 origin{0, 0, 0, 1};

    [[nodiscard]] static constexpr Mat4 of(const Transform3& t) {
        const auto column = [](Vec3 v, float w) { return Vec4{v.x, v.y, v.z, w}; };
        return {column(t.x_axis, 0), column(t.y_axis, 0), column(t.z_axis, 0), column(t.origin, 1)};
    }
    /// `field_of_view` is the angle from the bottom of the picture to its top, and `aspect` its width over its height.
    [[nodiscard]] static Mat4 perspective(float field_of_view, float aspect, float nearest, float farthest);
    /// A perspective through a window on the near plane.
    [[nodiscard]] static Mat4 frustum(float left, float right, float bottom, float top, float nearest, float farthest);
    /// As glOrtho: `nearest` and `farthest` are distances along -Z.
    [[nodiscard]] static Mat4 orthographic(float left, float right, float bottom, float top, float nearest,
                                           float farthest);

    constexpr bool operator==(const Mat4&) const = default;
    constexpr Vec4 operator*(Vec4 v) const { return x_axis * v.x + y_axis * v.y + z_axis * v.z + origin * v.w; }
    /// Maps a position. Divide the result by its `w` for perspective.
    [[nodiscard]] constexpr Vec4 point(Vec3 p) const { return x_axis * p.x + y_axis * p.y + z_axis * p.z + origin; }
    /// Applies `inner` first, then this.
    constexpr Mat4 operator*(const Mat4& inner) const {
        return {*this * inner.x_axis, *this * inner.y_axis, *this * inner.z_axis, *this * inner.origin};
    }
    /// True if it has no perspective.
    [[nodiscard]] constexpr bool is_affine() const {
        return x_axis.w == 0 && y_axis.w == 0 && z_axis.w == 0 && origin.w == 1;
    }
    /// The map back. One that has none gives the identity.
    [[nodiscard]] Mat4 inverse() const;

    void state(auto& archive) { archive.parts(x_axis, y_axis, z_axis, origin); }
};

} // namespace pipit
