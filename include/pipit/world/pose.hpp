#pragma once

#include <pipit/base/geometry.hpp>

namespace pipit {

/// Where something is: it is scaled, then turned, then moved.
struct Pose {
    Vec2 at;
    float angle = 0;
    Vec2 scale{1, 1};

    constexpr bool operator==(const Pose&) const = default;
    /// The same as a matrix.
    [[nodiscard]] Transform transform() const {
        const Vec2 axis = angle == 0 ? Vec2{1, 0} : direction(angle);
        return {axis * scale.x, Vec2{-axis.y, axis.x} * scale.y, at};
    }
    /// The pose of something that has the pose `inner` within this. Scales multiply along each axis, with no shear.
    [[nodiscard]] Pose operator*(const Pose& inner) const {
        const bool mirrored = (scale.x < 0) != (scale.y < 0);
        return {transform().point(inner.at), mirrored ? angle - inner.angle : angle + inner.angle, scale * inner.scale};
    }
};

/// The upright box around a rectangle that has been transformed.
[[nodiscard]] inline Rect box_around(const Rect& area, const Transform& transform) {
    const Vec2 across = transform.x_axis * area.width;
    const Vec2 down = transform.y_axis * area.height;
    return Rect::around(transform.point(area.center()), {abs(across.x) + abs(down.x), abs(across.y) + abs(down.y)});
}

} // namespace pipit
