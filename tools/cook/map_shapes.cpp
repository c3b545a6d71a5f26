#include "cook/map_shapes.hpp"

#include <algorithm>

#include "kit/collision/convex.hpp"

namespace pipit::tools {
namespace {

/// Cutting takes time as the square of this, or worse.
constexpr size_t max_outline_points = 1000;

/// Positive if the way from `a` through `b` to `c` turns clockwise on the screen.
double turn(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - b.y) - (double{b.y} - a.y) * (double{c.x} - b.x);
}

Vec2 around(const Outline& points, size_t index) { return points[index % points.size()]; }

double turn_at(const Outline& points, size_t index) {
    return turn(around(points, index + points.size() - 1), points[index], around(points, index + 1));
}

/// Drops the points that make no corner.
void simplify(Outline& points) {
    for (size_t i = 0; i < points.size();) {
        if (turn_at(points, i) == 0) {
            points.erase(points.begin() + static_cast<ptrdiff_t>(i));
            i = 0;
        } else {
            ++i;
        }
    }
}

bool crosses_itself(const Outline& points) {
    for (size_t i = 0; i < points.size(); ++i) {
        const Vec2 a = points[i];
        const Vec2 b = around(points, i + 1);
        for (size_t j = i + 2; j < points.size(); ++j) {
            const Vec2 c = points[j];
            const Vec2 d = around(points, j + 1);
            if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
        }
    }
    return false;
}

/// True if the first points of an outline make a convex polygon that no other point is in or on.
bool can_cut(const Outline& points, size_t count) {
    const Outline piece(points.begin(), points.begin() + static_cast<ptrdiff_t>(count));
    for (size_t i = 0; i < count; ++i) {
        if (turn_at(piece, i) <= 0) return false;
    }
    return std::none_of(points.begin() + static_cast<ptrdiff_t>(count), points.end(), [&](Vec2 point) {
        for (size_t i = 0; i < count; ++i) {
            if (point == piece[i] || turn(piece[i], around(piece, i + 1), point) < 0) return false;
        }
        return true;
    });
}

} // namespace

Rect box_of(std::span<const Vec2> points) { return points.empty() ? Rect{} : kit::box_of(points); }

Outline corners_of(const Rect& area) {
    return {area.corner(), {area.right(), area.y}, {area.right(), area.bottom()}, {area.x, area.bottom()}};
}

Outline mapped(Outline points, const Transform& transform) {
    for (Vec2& point : points) point = transform.point(point);
    return points;
}

Transform isometric_projection(Vec2 cell_size, Vec2 top) {
    const float across = cell_size.x / cell_size.y / 2;
    return {{across, 0.5f}, {-across, 0.5f}, top};
}

Outline outline_of(const tiled::Object& object) {
    using enum ObjectShape;
    if (object.shape == polygon || object.shape == polyline) return object.points;
    if (object.shape == point) return {{}};
    const Rect box{0, 0, object.size.x, object.size.y};
    if (object.shape != ellipse && object.shape != capsule) return corners_of(box);

    const float shorter = min(box.width, box.height);
    const Vec2 radii = (object.shape == ellipse ? box.size() : Vec2{shorter, shorter}) / 2;
    const Outline centers = corners_of({radii.x, radii.y, box.width - 2 * radii.x, box.height - 2 * radii.y});
    constexpr int quarter_steps = 4;
    Outline points;
    for (int quarter = 0; quarter < 4; ++quarter) {
        for (int step = 0; step <= quarter_steps; ++step) {
            const float quarters = static_cast<float>(quarter - 2) + static_cast<float>(step) / quarter_steps;
            const Vec2 next = centers[quarter] + direction(pi / 2 * quarters) * radii;
            if (points.empty() || (next != points.back() && next != points.front())) points.push_back(next);
        }
    }
    return points;
}

std::vector<Outline> convex_pieces(Outline outline, bool closed) {
    std::vector<Outline> pieces;
    if (!closed) {
        for (size_t i = 1; i < outline.size(); ++i) {
            if (outline[i - 1] != outline[i]) pieces.push_back({outline[i - 1], outline[i]});
        }
        return pieces;
    }
    if (outline.size() > max_outline_points) fail("it has over {} points; split it in Tiled", max_outline_points);
    simplify(outline);
    if (crosses_itself(outline)) fail("its outline crosses itself; move its points in Tiled");
    double area = 0;
    for (size_t i = 2; i < outline.size(); ++i) area += turn(outline[0], outline[i - 1], outline[i]);
    if (area < 0) std::ranges::reverse(outline);

    // Cuts off the largest convex piece that starts at the first point, or else moves on to the next point.
    for (size_t tried = 0; outline.size() >= 3;) {
        size_t count = 2;
        while (count < min(outline.size(), cooked::max_solid_points) && can_cut(outline, count + 1)) ++count;
        const auto last = outline.begin() + static_cast<ptrdiff_t>(count - 1);
        if (count >= 3) {
            pieces.emplace_back(outline.begin(), last + 1);
            outline.erase(outline.begin() + 1, last);
            simplify(outline);
            tried = 0;
        } else if (++tried > outline.size()) {
            fail("its outline overlaps itself; move its points in Tiled");
        }
        if (!outline.empty()) std::rotate(outline.begin(), outline.begin() + 1, outline.end());
    }
    return pieces;
}

} // namespace pipit::tools
