#pragma once

#include <pipit/collision/mask.hpp>
#include <pipit/collision/shape.hpp>
#include <pipit/world/ids.hpp>

namespace pipit {

namespace detail {

/// What every collider is made of: a convex polygon, a line, a point or an ellipse.
struct Convex {
    std::span<const Vec2> points;
    const Transform* ellipse = nullptr; ///< Maps the unit circle, if there are no points.
};

/// Calls a lambda that outlives it.
template <class Item>
class Visitor {
public:
    template <class Function>
    Visitor(const Function& function)
        : self_(&function),
          call_([](const void* self, const Item& item) { (*static_cast<const Function*>(self))(item); }) {}

    void operator()(const Item& item) const { call_(self_, item); }

private:
    const void* self_;
    void (*call_)(const void*, const Item&);
};

} // namespace detail

/// Where a ray or a moving collider first touches something.
struct Hit {
    float fraction = 0; ///< Of the way, from 0 to 1.
    Vec2 at;            ///< Where the ray's tip, or the centre of the collider's bounds, is then.
    Vec2 normal;        ///< Out of the surface. It is zero if the two overlapped from the start.
    ObjectId object;    ///< What was hit, if it is an object.
};

/// A shape or a mask, put in its place and ready for tests. It is not state: make one when it is needed.
/// With no area, or with a number that is not finite, it touches nothing.
class Collider {
public:
    /// It touches nothing.
    Collider() = default;
    /// It keeps a copy of the shape. One with no size of its own, such as `Shape::box()`, touches nothing.
    Collider(const Shape& shape, const Transform& transform);
    /// It uses `at`, `angle`, `scale` and `flip`, which mirrors the shape about its position.
    Collider(const Shape& shape, const Placement& placement = {});
    /// The mask must outlive it. It uses `at`, `angle`, `scale` and `pivot`; `Mask::part` does the rest.
    Collider(const Mask& mask, const Placement& placement = {});
    Collider(Mask&& mask, const Placement& placement = {}) = delete;

    /// An upright box around it.
    [[nodiscard]] const Rect& bounds() const { return bounds_; }
    /// True if it can touch nothing.
    [[nodiscard]] bool empty() const { return !(bounds_.width > 0); }
    /// True if a point is inside it or on its edge.
    [[nodiscard]] bool contains(Vec2 point) const;
    /// Calls `visit` for its convex parts that touch `area`, and perhaps others.
    void each_piece(const Rect& area, detail::Visitor<detail::Convex> visit) const;

private:
    friend class Collisions;
    friend struct MaskKernels;
    friend bool overlaps(const Collider& a, const Collider& b);

    /// Which texel each pixel of the world reads. Pixels are counted from the corner of `pixels_`.
    struct Sampling {
        Transform to_texels;
        Vec2 center;
        float radius;
        // In row y, the mask's octagon covers only pixels from `left + slope * y` to `right + slope * y`.
        float left[4];
        float right[4];
        float slope[4];
    };

    [[nodiscard]] bool overlap_masks(const Collider& other) const { return mask_->overlap_(*this, other); }
    [[nodiscard]] bool overlap_pieces(const Collider& other) const;
    void each_run(const Rect& area, detail::Visitor<detail::Convex> visit) const;
    void enclose(std::span<const Vec2> points);

    const Mask* mask_ = nullptr;
    PixelRect pixels_;   // around a mask's solid texels
    int32_t column_ = 0; // of texel (0, 0), if each texel is a pixel
    int32_t row_ = 0;
    bool aligned_ = false;
    Sampling sampling_{};
    Rect bounds_;
    Transform frame_; // from a shape's points, the unit circle or texels
    Shape shape_;
};

/// True if they share some area. Two masks overlap if, drawn at one pixel to a unit, they share a pixel.
[[nodiscard]] inline bool overlaps(const Collider& a, const Collider& b) {
    return a.mask_ && b.mask_ ? a.overlap_masks(b) : a.overlap_pieces(b);
}
/// Where `moving` first touches `still` as it moves by `motion`, however far that is.
[[nodiscard]] std::optional<Hit> sweep(const Collider& moving, Vec2 motion, const Collider& still);
/// Where the line from one point to another enters a collider. One that starts inside does not hit it.
[[nodiscard]] std::optional<Hit> cast_ray(Vec2 from, Vec2 to, const Collider& target);

} // namespace pipit
