#include <pipit/collision/shape.hpp>

#include "kit/collision/convex.hpp"

namespace pipit {
namespace {

/// Some of a polygon's points, as bits, and the way round them.
struct Ring {
    std::span<const Vec2> points;
    float winding;
    unsigned members;

    [[nodiscard]] bool has(size_t i) const { return (members >> i & 1) != 0; }
    [[nodiscard]] size_t neighbour(size_t i, size_t step) const {
        do i = (i + step) % points.size();
        while (!has(i));
        return i;
    }
    [[nodiscard]] size_t next(size_t i) const { return neighbour(i, 1); }
    [[nodiscard]] size_t previous(size_t i) const { return neighbour(i, points.size() - 1); }
    /// Positive if `c` is on the inner side of the line from `a` to `b`.
    [[nodiscard]] float side(size_t a, size_t b, size_t c) const {
        return cross(points[b] - points[a], points[c] - points[a]) * winding;
    }
    [[nodiscard]] bool convex() const {
        for (size_t i = 0; i < points.size(); ++i) {
            if (has(i) && side(previous(i), i, next(i)) < 0) return false;
        }
        return true;
    }
    /// True if the triangle at a point can be cut off.
    [[nodiscard]] bool ear(size_t tip) const {
        const size_t a = previous(tip);
        const size_t b = next(tip);
        for (size_t i = next(b); i != a; i = next(i)) {
            if (side(a, tip, i) >= 0 && side(tip, b, i) >= 0 && side(b, a, i) >= 0) return false;
        }
        return side(a, tip, b) > 0;
    }
};

} // namespace

std::optional<Shape> Shape::polygon(std::span<const Vec2> points) {
    if (points.size() < 3 || points.size() > max_points) return {};
    return polygon_of(points);
}

Shape Shape::polygon_of(std::span<const Vec2> points) {
    Shape shape(Kind::polygon);
    shape.count_ = static_cast<uint8_t>(points.size());
    Ring ring{points, 0, 0};
    float area = 0;
    for (size_t i = 0; i < points.size(); ++i) {
        const Vec2 next = points[(i + 1) % points.size()];
        shape.points_[i] = points[i];
        area += cross(points[i] - points[0], next - points[0]);
        if (points[i] != next) ring.members |= 1u << i;
    }
    if (area == 0 || !is_finite(area)) return shape;
    ring.winding = area > 0 ? 1 : -1;

    // Cut off triangles until what is left is convex.
    uint8_t* piece = shape.pieces_;
    while (std::popcount(ring.members) > 3 && !ring.convex()) {
        size_t tip = 0;
        while (tip < points.size() && !(ring.has(tip) && ring.ear(tip))) ++tip;
        if (tip == points.size()) break; // it crosses itself
        *piece++ = static_cast<uint8_t>(1u << ring.previous(tip) | 1u << tip | 1u << ring.next(tip));
        ring.members &= ~(1u << tip);
    }
    *piece = static_cast<uint8_t>(ring.members);
    return shape;
}

Rect Shape::area(const Rect& unsized) const {
    if (count_ == 0) return unsized;
    if (kind_ == Kind::polygon) return kit::box_of({points_, count_});
    return {points_[0].x, points_[0].y, points_[1].x, points_[1].y};
}

void Shape::state(Archive& archive) {
    if (archive.loading()) *this = {};
    archive.parts(kind_, count_);
    if (kind_ > Kind::pixels || count_ > max_points) {
        *this = {};
        return archive.fail();
    }
    for (Vec2& point : std::span(points_, count_)) archive.parts(point);
    if (kind_ == Kind::polygon) archive.parts(pieces_);
}

} // namespace pipit
