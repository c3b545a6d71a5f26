#pragma once

// The one test that overlaps, sweeps, rays and movers are all built on: when a moving convex piece is inside another.

#include <pipit/collision/collider.hpp>

namespace pipit::kit {

using detail::Convex;

inline constexpr float infinity = __builtin_inff();

/// A straight path for a piece, which is at `start + motion * time` from where it lies.
struct Path {
    Vec2 start;
    Vec2 motion;
    /// An overlap that is no deeper does not count. If it is negative, a gap that is no wider does.
    float slop = 0;
};

/// The times may be any, not only from 0 to 1.
struct Crossing {
    float enter = -infinity; ///< When the overlap begins to count.
    float exit = infinity;
    float touch = -infinity;     ///< When the surfaces meet.
    float next_face = -infinity; ///< What `enter` would be without the face that it is for.
    Vec2 normal;                 ///< Of that face, out of the still piece.

    /// Where a path runs into a seam between two pieces, it enters one by a face and the other by a corner, whose
    /// normal may be that of the hidden side. This puts the face first.
    [[nodiscard]] bool before(const Crossing& other) const {
        return enter < other.enter || (enter == other.enter && next_face < other.next_face);
    }
    /// True if the path reaches the surface by time 1, from no more than `depth` behind it.
    [[nodiscard]] bool reached(const Path& path, float depth) const {
        return touch <= 1 && exit > 0 && touch * dot(normal, path.motion) <= depth;
    }
};

[[nodiscard]] std::optional<Crossing> crossing(const Convex& moving, const Path& path, const Convex& still);

[[nodiscard]] Rect box_of(std::span<const Vec2> points);
[[nodiscard]] Rect box_of(const Convex& piece);
[[nodiscard]] inline Rect moved(const Rect& box, Vec2 by) {
    return {box.x + by.x, box.y + by.y, box.width, box.height};
}
/// The box around a box's whole way.
[[nodiscard]] inline Rect swept(const Rect& box, Vec2 motion) {
    return {box.x + min(motion.x, 0.0f), box.y + min(motion.y, 0.0f), box.width + abs(motion.x),
            box.height + abs(motion.y)};
}
[[nodiscard]] inline bool finite(Vec2 v) { return is_finite(v.x) && is_finite(v.y); }
/// More than rounding can move a point near `at`.
[[nodiscard]] inline float rounding_at(Vec2 at) { return max(max(abs(at.x), abs(at.y)), 64.0f) * 0x1p-21f; }

/// Calls `visit` for each piece of `moving` that crosses a piece of `still` near the first unit of its path.
void each_crossing(const Collider& moving, const Path& path, const Collider& still, detail::Visitor<Crossing> visit);
/// The same for one still piece.
void each_crossing(const Collider& moving, const Path& path, const Convex& still, detail::Visitor<Crossing> visit);

} // namespace pipit::kit
