#include "kit/collision/convex.hpp"

namespace pipit::kit {
namespace {

struct Range {
    float low = infinity;
    float high = -infinity;
};

Range project(std::span<const Vec2> points, Vec2 origin, Vec2 axis) {
    Range range;
    for (const Vec2 point : points) {
        const float along = dot(point - origin, axis);
        range = {min(range.low, along), max(range.high, along)};
    }
    return range;
}

/// Separating axes: two polygons overlap while their shadows on every edge's normal do.
class PolygonCrossing {
public:
    PolygonCrossing(std::span<const Vec2> moving, const Path& path, std::span<const Vec2> still)
        : moving_(moving), still_(still), path_(path) {
        // What slides along a face is left with a trace of speed towards it.
        if (path.slop > 0) least_speed_ = (abs(path.motion.x) + abs(path.motion.y)) * 0x1p-18f;
    }

    [[nodiscard]] std::optional<Crossing> find() {
        if (!narrow_by_edges(moving_) || !narrow_by_edges(still_) || axes_ == 0) return {};
        return found_;
    }

private:
    bool narrow_by_edges(std::span<const Vec2> points) {
        Vec2 from = points.back();
        for (const Vec2 to : points) {
            const Vec2 edge = normalized(to - std::exchange(from, to));
            if (edge == Vec2{}) continue;
            if (!narrow({edge.y, -edge.x})) return false;
            if (points.size() == 2) return narrow(edge); // a line has ends too
        }
        return true;
    }

    bool narrow(Vec2 axis) {
        ++axes_;
        if (dot(path_.motion, axis) < 0) axis = -axis;
        const float speed = dot(path_.motion, axis);
        // Measuring from one of the points keeps precision far from the world's origin.
        const Range a = project(moving_, moving_[0], axis);
        const Range b = project(still_, moving_[0], axis);
        const float start = dot(path_.start, axis);
        const float to_touch = b.low - a.high - start;
        const float to_part = b.high - a.low - start;
        if (!(speed > least_speed_)) return to_touch < -path_.slop && to_part > path_.slop;

        const float enter = (to_touch + path_.slop) / speed;
        if (-axis != found_.normal) found_.next_face = max(found_.next_face, min(enter, found_.enter));
        if (enter > found_.enter) found_.normal = -axis;
        found_.enter = max(enter, found_.enter);
        found_.exit = min((to_part - path_.slop) / speed, found_.exit);
        found_.touch = max(to_touch / speed, found_.touch);
        return found_.enter < found_.exit;
    }

    std::span<const Vec2> moving_;
    std::span<const Vec2> still_;
    const Path& path_;
    float least_speed_ = 0;
    int axes_ = 0;
    Crossing found_;
};

/// The line from the origin along a unit vector, through a polygon that has been grown by a radius.
struct Chord {
    Vec2 heading;
    float radius;
    Range range{};
    Vec2 normal{};

    void note(float distance, Vec2 facing) {
        if (distance < range.low) normal = facing;
        range = {min(range.low, distance), max(range.high, distance)};
    }
    void add_corner(Vec2 corner) {
        const float aside = cross(heading, corner);
        if (!(abs(aside) < radius)) return;
        const float half = sqrt(radius * radius - aside * aside);
        note(dot(heading, corner) - half, heading * -half - Vec2{-heading.y, heading.x} * aside);
        note(dot(heading, corner) + half, {});
    }
    void add_edge(Vec2 from, Vec2 to) {
        const Vec2 along = normalized(to - from);
        for (const Vec2 facing : {Vec2{along.y, -along.x}, Vec2{-along.y, along.x}}) {
            const float a = cross(heading, from + facing * radius);
            const float b = cross(heading, to + facing * radius);
            if (a == b || !(min(a, b) <= 0 && max(a, b) >= 0)) continue;
            note(dot(heading, lerp(from, to, a / (a - b)) + facing * radius), facing);
        }
    }
};

/// Works in the space where the moving ellipse is the unit circle.
std::optional<Crossing> ellipse_crossing(const Transform& ellipse, const Path& path, const Convex& still) {
    const Transform back = Transform{ellipse.x_axis, ellipse.y_axis}.inverse();
    const auto local = [&](Vec2 point) { return back.vector(point - ellipse.origin - path.start); };
    const float slop = min(path.slop / sqrt(abs(ellipse.determinant())), 0.5f);
    const Vec2 motion = back.vector(path.motion);
    const float speed = length(motion);
    Chord chord{speed > 0 ? motion / speed : Vec2{1, 0}, 1 - slop};
    const auto add_outline = [&chord](size_t count, auto corner) {
        Vec2 from = corner(count - 1);
        for (size_t i = 0; i < count; ++i) {
            const Vec2 to = corner(i);
            chord.add_edge(std::exchange(from, to), to);
            chord.add_corner(to);
        }
    };

    if (!still.ellipse) {
        add_outline(still.points.size(), [&](size_t i) { return local(still.points[i]); });
    } else {
        const Transform other{back.vector(still.ellipse->x_axis), back.vector(still.ellipse->y_axis),
                              local(still.ellipse->origin)};
        const float across = dot(other.x_axis, other.x_axis);
        const float unevenness = abs(across - dot(other.y_axis, other.y_axis)) + abs(dot(other.x_axis, other.y_axis));
        if (unevenness < across * 0x1p-12f) {
            chord.radius += sqrt(across);
            chord.add_corner(other.origin);
        } else { // Two unlike ellipses have no closed form. 64 sides are true to 0.12% of the radius.
            add_outline(64, [&](size_t i) { return other.point(direction(static_cast<float>(i) * (tau / 64))); });
        }
    }

    if (!(chord.range.low < chord.range.high)) return {};
    if (!(speed > 0)) return chord.range.low < 0 && chord.range.high > 0 ? std::optional(Crossing{}) : std::nullopt;
    const Vec2 normal = normalized(chord.normal);
    const float closing = max(-dot(normal, chord.heading), 0x1p-10f);
    return Crossing{.enter = chord.range.low / speed,
                    .exit = chord.range.high / speed,
                    .touch = (chord.range.low - slop / closing) / speed,
                    .normal = normalized({dot(back.x_axis, normal), dot(back.y_axis, normal)})};
}

/// Around all that a box covers along a path, with room for the slop and for rounding.
Rect reach_of(const Rect& box, const Path& path) {
    return swept(moved(box, path.start), path.motion).grown(abs(path.slop) + rounding_at(box.corner()));
}

Path reversed(const Path& path) { return {-path.start, -path.motion, path.slop}; }

} // namespace

std::optional<Crossing> crossing(const Convex& moving, const Path& path, const Convex& still) {
    if (moving.ellipse) return ellipse_crossing(*moving.ellipse, path, still);
    if (!still.ellipse) return PolygonCrossing(moving.points, path, still.points).find();
    std::optional<Crossing> found = ellipse_crossing(*still.ellipse, reversed(path), moving);
    if (found) found->normal = -found->normal;
    return found;
}

Rect box_of(std::span<const Vec2> points) {
    Vec2 low = points[0];
    Vec2 high = low;
    for (const Vec2 point : points) {
        low = {min(low.x, point.x), min(low.y, point.y)};
        high = {max(high.x, point.x), max(high.y, point.y)};
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

Rect box_of(const Convex& piece) {
    if (!piece.ellipse) return box_of(piece.points);
    const auto [across, down, center] = *piece.ellipse;
    return Rect::around(center, Vec2{length({across.x, down.x}), length({across.y, down.y})} * 2);
}

void each_crossing(const Collider& moving, const Path& path, const Convex& still, detail::Visitor<Crossing> visit) {
    const Rect near = reach_of(box_of(still), reversed(path));
    if (!near.overlaps(moving.bounds())) return;
    moving.each_piece(near, [&](const Convex& piece) {
        if (const std::optional<Crossing> found = crossing(piece, path, still)) visit(*found);
    });
}

void each_crossing(const Collider& moving, const Path& path, const Collider& still, detail::Visitor<Crossing> visit) {
    if (moving.empty()) return;
    still.each_piece(reach_of(moving.bounds(), path),
                     [&](const Convex& piece) { each_crossing(moving, path, piece, visit); });
}

} // namespace pipit::kit
