#include "kit/path.hpp"

namespace pipit::kit {
namespace {

/// `v` turned by the angle of the unit vector `turn`.
Vec2 turned(Vec2 v, Vec2 turn) { return {v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x}; }

/// Traces one side of a line, then the other side backwards, as a chain of edges.
class Stroker {
public:
    Stroker(Stroke stroke, float pixels_per_unit, Buffer<abi::Edge>& edges)
        : half_(stroke.width / 2),
          round_(stroke.cap == Cap::round),
          half_in_pixels_(half_ * pixels_per_unit),
          edges_(edges) {}

    /// Follows the left of `points`, from the first or from the last. An open side ends with its cap.
    void side(std::span<const Vec2> points, bool closed, bool backwards) {
        const size_t count = points.size();
        const auto point = [&](size_t i) { return points[backwards ? count - 1 - i % count : i % count]; };
        Segment first{};
        Segment last{};
        Vec2 at = point(0);
        for (size_t i = 1; i < count + closed; ++i) {
            const float size = distance(at, point(i));
            // A step that is lost in rounding has no direction to trust.
            if (!(size > 0x1p-18f * (abs(at.x) + abs(at.y)))) continue;
            const Segment segment{(point(i) - at) / size, size};
            if (last.length > 0) {
                join(at, last, segment);
            } else {
                first = segment;
                if (!closed) to(at + offset(segment.way));
            }
            last = segment;
            at = point(i);
        }
        if (closed && last.length > 0) {
            join(at, last, first);
            return close();
        }
        if (last.length == 0) last.way = {backwards ? -1.0f : 1.0f, 0}; // a dot, if the caps are round
        if (round_) {
            curve(at, offset(last.way), pi);
        } else {
            to(at + offset(last.way));
        }
    }

    /// Ends the present loop.
    void close() {
        if (started_) to(start_);
        started_ = false;
    }

private:
    struct Segment {
        Vec2 way;
        float length;
    };

    [[nodiscard]] Vec2 offset(Vec2 way) const { return Vec2{way.y, -way.x} * half_; }

    void to(Vec2 point) {
        if (!started_) {
            start_ = point;
        } else if (point != pen_) {
            edges_.push_back({pen_, point});
        }
        started_ = true;
        pen_ = point;
    }

    void curve(Vec2 center, Vec2 from, float sweep) {
        const int32_t steps = arc_steps(half_in_pixels_, sweep);
        const Vec2 turn = direction(sweep / static_cast<float>(steps));
        for (int32_t i = 0; i <= steps; ++i, from = turned(from, turn)) to(center + from);
    }

    void join(Vec2 at, Segment in, Segment out) {
        const float sine = cross(in.way, out.way);
        const float cosine = dot(in.way, out.way);
        const Vec2 before = offset(in.way);
        const Vec2 after = offset(out.way);
        const bool inside = sine < 0;
        if (!inside && round_ && cosine < 0.999f) return curve(at, before, atan2(abs(sine), cosine));

        // The two offset lines meet `half * tan(turn / 2)` from the corner. On the inside that point must be within
        // both segments, and on the outside it may be at most two widths away.
        constexpr float sharpest_point = -0.875f;
        const bool meet =
            inside ? 2 * half_ * -sine <= min(in.length, out.length) * (1 + cosine) : cosine > sharpest_point;
        if (meet) return to(at + (before + after) / (1 + cosine));
        to(at + before);
        if (inside) to(at);
        to(at + after);
    }

    float half_;
    bool round_;
    float half_in_pixels_;
    Buffer<abi::Edge>& edges_;
    bool started_ = false;
    Vec2 start_;
    Vec2 pen_;
};

} // namespace

int32_t arc_steps(float radius_in_pixels, float sweep) {
    // A chord over an angle `a` strays `radius * a * a / 8` from its arc.
    constexpr float tolerance = 0.1f;
    constexpr float smallest_radius = 4; // below it, the area that chords lose would show
    constexpr int32_t most_steps = 1024;
    const float steps_per_radian = sqrt(max(smallest_radius, radius_in_pixels) / (8 * tolerance));
    return clamp(ceil_to_int(abs(sweep) * steps_per_radian), 1, most_steps);
}

void flatten(const Arc& arc, float pixels_per_unit, Buffer<Vec2>& points) {
    const int32_t steps = arc_steps(max(arc.radii.x, arc.radii.y) * pixels_per_unit, arc.sweep);
    const Vec2 turn = direction(arc.sweep / static_cast<float>(steps));
    const Vec2 first = direction(arc.start);
    Vec2 way = first;
    for (int32_t i = 0; i < steps; ++i, way = turned(way, turn)) points.push_back(arc.center + way * arc.radii);
    points.push_back(arc.center + (abs(arc.sweep) == tau ? first : direction(arc.start + arc.sweep)) * arc.radii);
}

void add_loop(std::span<const Vec2> points, Buffer<abi::Edge>& edges) {
    if (points.size() < 3) return;
    Vec2 from = points.back();
    for (const Vec2 to : points) {
        if (to != from) edges.push_back({from, to});
        from = to;
    }
}

void add_stroke(std::span<const Vec2> points, bool closed, Stroke stroke, float pixels_per_unit,
                Buffer<abi::Edge>& edges) {
    if (points.empty()) return;
    Stroker stroker(stroke, pixels_per_unit, edges);
    stroker.side(points, closed, false);
    stroker.side(points, closed, true);
    stroker.close();
}

} // namespace pipit::kit
