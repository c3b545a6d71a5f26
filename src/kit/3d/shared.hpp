#pragma once

// Small sums that several parts of 3D need.

#include <pipit/3d/mesh.hpp>

#include "kit/shared.hpp"

namespace pipit::detail {

[[nodiscard]] inline Vec3 lowest(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
[[nodiscard]] inline Vec3 highest(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }

/// A ball that holds all that `ball` does, after a transform that may also shear.
[[nodiscard]] inline Sphere placed(const Sphere& ball, const Transform3& transform) {
    const auto& [x, y, z, origin] = transform;
    const float shear = abs(dot(x, y)) + abs(dot(y, z)) + abs(dot(z, x));
    return {transform.point(ball.center), ball.radius * sqrt(max(dot(x, x), max(dot(y, y), dot(z, z))) + shear)};
}

} // namespace pipit::detail
