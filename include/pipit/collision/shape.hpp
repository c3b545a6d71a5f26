#pragma once

#include <initializer_list>
#include <span>

#include <pipit/base/archive.hpp>
#include <pipit/base/geometry.hpp>

namespace pipit {

/// An outline to collide with, about its owner's position. It is plain state. The default is `Shape::box()`.
class Shape {
public:
    static constexpr size_t max_points = 8;

    /// The object's bounds. Like `circle()` and `pixels()`, it has a size only in a world.
    [[nodiscard]] static constexpr Shape box() { return {}; }
    /// A rectangle anywhere.
    [[nodiscard]] static constexpr Shape box(const Rect& area) { return Shape().fitted(area); }
    /// A rectangle with its centre at the position.
    [[nodiscard]] static constexpr Shape box(float width, float height) {
        return box(Rect::around({}, {width, height}));
    }
    /// The circle, or ellipse, that fills the object's bounds.
    [[nodiscard]] static constexpr Shape circle() { return Shape(Kind::circle); }
    /// A circle. Unequal scales make it an ellipse.
    [[nodiscard]] static constexpr Shape circle(float radius, Vec2 center = {}) {
        return circle().fitted(Rect::around(center, {2 * radius, 2 * radius}));
    }
    /// A polygon, wound either way, which may be concave but must not cross itself.
    template <size_t count>
    [[nodiscard]] static Shape polygon(const Vec2 (&points)[count]) {
        static_assert(count >= 3 && count <= max_points, "a polygon has 3 to 8 points: for more, use Shape::pixels()");
        return polygon_of(points);
    }
    /// The same from a list made at run time. With fewer than 3 points or more than `max_points`, there is none.
    [[nodiscard]] static std::optional<Shape> polygon(std::span<const Vec2> points);
    /// The texels of the object's picture that are at least half opaque.
    [[nodiscard]] static Shape pixels();

    /// This shape, filling `area` if it has no size of its own.
    [[nodiscard]] constexpr Shape fitted(const Rect& area) const {
        Shape shape = *this;
        if (count_ > 0) return shape;
        shape.count_ = 2;
        shape.points_[0] = area.corner();
        shape.points_[1] = area.size();
        return shape;
    }

    constexpr bool operator==(const Shape&) const = default;
    constexpr Shape() = default;
    void state(Archive& archive);

private:
    friend class Collider;
    friend class Collisions;

    enum class Kind : uint8_t { box, circle, polygon, pixels };

    constexpr explicit Shape(Kind kind) : kind_(kind) {}
    static Shape polygon_of(std::span<const Vec2> points);
    /// The rectangle around it, or `unsized` if it has no size of its own.
    [[nodiscard]] Rect area(const Rect& unsized = {}) const;

    Kind kind_ = Kind::box;
    uint8_t count_ = 0;
    uint8_t pieces_[max_points - 2]{}; // a polygon's convex parts, each with a bit for each of its points
    Vec2 points_[max_points];          // a polygon's, or else a corner and a size
};

} // namespace pipit
