#pragma once

#include <pipit/collision/mover.hpp>

#include "kit/collision/convex.hpp"

namespace pipit::kit {

/// True for the faces of a one-way solid that stop things.
[[nodiscard]] inline bool faces_up(Vec2 normal, Vec2 up) { return dot(normal, up) > 0.125f; }

/// A flip about the origin.
[[nodiscard]] inline Transform mirror(Flip flip) {
    const Vec2 across{has(flip, Flip::x) ? -1.0f : 1.0f, 0};
    const Vec2 down{0, has(flip, Flip::y) ? -1.0f : 1.0f};
    return has(flip, Flip::diagonal) ? Transform{down, across} : Transform{across, down};
}

inline void each_piece(const Solid& solid, const Rect& area, detail::Visitor<Convex> visit) {
    if (solid.collider) return solid.collider->each_piece(area, visit);
    if (!solid.points.empty()) visit({solid.points});
}

/// Calls `search(area)` for each stretch of a box's way, so that a long diagonal does not ask for a whole map. That
/// returns the time of the first hit so far, which ends the search once it has been passed.
void in_stages(const Rect& box, Vec2 motion, auto search) {
    const float shortest = max(64.0f, box.width + box.height) / max(abs(motion.x), abs(motion.y));
    for (float time = 0; time < 1;) {
        const float end = min(1.0f, time + max(max(0x1p-100f, shortest), time / 16));
        if (search(swept(moved(box, motion * time), motion * (end - time))) < end) return;
        time = end;
    }
}

} // namespace pipit::kit
