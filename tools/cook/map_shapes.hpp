#pragma once

// The outlines of Tiled's objects, and the convex pieces that collision takes.

#include "import/tiled/model.hpp"

namespace pipit::tools {

using Outline = std::vector<Vec2>;

/// The upright box around some points.
[[nodiscard]] Rect box_of(std::span<const Vec2> points);
/// A rectangle's corners, clockwise from the top left.
[[nodiscard]] Outline corners_of(const Rect& area);
[[nodiscard]] Outline mapped(Outline points, const Transform& transform);

/// Where the numbers of objects lie on an isometric grid with cells of this size, and the top of cell 0, 0 at `top`.
[[nodiscard]] Transform isometric_projection(Vec2 cell_size, Vec2 top);

/// An object's outline from its position, before it is turned. Curves become straight lines.
[[nodiscard]] Outline outline_of(const tiled::Object& object);

/// The lines of a polyline, or else convex polygons that fill the outline and run clockwise on the screen.
/// It fails if the outline crosses itself.
[[nodiscard]] std::vector<Outline> convex_pieces(Outline outline, bool closed);

} // namespace pipit::tools
