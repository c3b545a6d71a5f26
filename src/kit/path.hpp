#pragma once

// Turns curves into points, and paths into the edges of a `Polygon` record.

#include <span>

#include <pipit/base/buffer.hpp>
#include <pipit/paint.hpp>

namespace pipit::kit {

/// A part of an upright ellipse.
struct Arc {
    Vec2 center;
    Vec2 radii;
    float start = 0;
    float sweep = tau;
};

/// How many straight steps keep an arc within a tenth of a pixel of its curve.
[[nodiscard]] int32_t arc_steps(float radius_in_pixels, float sweep);

/// Adds points along an arc, both ends included.
void flatten(const Arc& arc, float pixels_per_unit, Buffer<Vec2>& points);

/// Adds the edges of the closed loop through `points`.
void add_loop(std::span<const Vec2> points, Buffer<abi::Edge>& edges);

/// Adds edges that enclose a line along `points`. Where it overlaps itself, its loops turn the same way.
void add_stroke(std::span<const Vec2> points, bool closed, Stroke stroke, float pixels_per_unit,
                Buffer<abi::Edge>& edges);

} // namespace pipit::kit
