#include <pipit/canvas.hpp>

#include "kit/path.hpp"

namespace pipit {
namespace {

bool keeps_angles(const Transform& transform) {
    const float width = dot(transform.x_axis, transform.x_axis);
    const float slack = width * 1e-5f; // for the rounding in a chain of turns
    return abs(dot(transform.y_axis, transform.y_axis) - width) <= slack &&
           abs(dot(transform.x_axis, transform.y_axis)) <= slack;
}

bool fills(Stroke stroke) { return stroke.width == filled.width; }

/// Adds the outline of a box, `inset` within its edge. A negative `winding` makes it a hole.
void add_box_loop(const abi::Box& box, float inset, float winding, float pixels_per_unit, Buffer<Vec2>& points,
                  Buffer<abi::Edge>& edges) {
    const float radius = max(box.radius - inset, 0.0f);
    const Vec2 reach = box.half_size - Vec2{inset + radius, inset + radius};
    points.clear();
    float start = 0;
    for (const Vec2 corner : {Vec2{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}) {
        kit::flatten({reach * corner, {radius, radius}, start, pi / 2}, pixels_per_unit, points);
        start += pi / 2;
    }
    const Transform place{box.axis, Vec2{-box.axis.y, box.axis.x} * winding, box.center};
    for (Vec2& point : points) point = place.point(point);
    kit::add_loop(points, edges);
}

/// Makes a polygon of the edges from `first` on.
void add_polygon(detail::Recording& recording, size_t first, const abi::Paint& paint) {
    const size_t count = recording.edges.size() - first;
    if (count == 0) return;
    recording.open(abi::RecordKind::polygon);
    recording.polygons.push_back({static_cast<uint32_t>(first), static_cast<uint32_t>(count), paint});
}

} // namespace

/// Takes a stroke as games give it: 0 is nothing, and one that reaches the middle fills the box.
void Canvas::box(abi::Box box) {
    if (!(box.half_size.x > 0 && box.half_size.y > 0 && box.stroke > 0)) return;
    const float thickest = min(box.half_size.x, box.half_size.y);
    box.radius = clamp(box.radius, 0.0f, thickest);
    if (box.stroke >= thickest) box.stroke = 0;
    if (keeps_angles(recording_.settings().transform)) {
        recording_.open(abi::RecordKind::box);
        recording_.boxes.push_back(box);
        return;
    }
    const size_t first = recording_.edges.size();
    add_box_loop(box, 0, 1, pixels_per_unit(), points_, recording_.edges);
    if (box.stroke > 0) add_box_loop(box, box.stroke, -1, pixels_per_unit(), points_, recording_.edges);
    add_polygon(recording_, first, box.paint);
}

void Canvas::path(Points points, bool closed, const Paint& paint, Stroke stroke) {
    const size_t first = recording_.edges.size();
    if (fills(stroke)) {
        kit::add_loop(points, recording_.edges);
    } else if (stroke.width > 0) {
        kit::add_stroke(points, closed, stroke, pixels_per_unit(), recording_.edges);
    }
    add_polygon(recording_, first, paint.record_);
}

void Canvas::rounded_rect(const Rect& area, float radius, const Paint& paint, Stroke stroke) {
    box({area.center(), {1, 0}, area.size() / 2, radius, stroke.width, paint.record_});
}

void Canvas::circle(Vec2 center, float radius, const Paint& paint, Stroke stroke) {
    box({center, {1, 0}, {radius, radius}, radius, stroke.width, paint.record_});
}

void Canvas::line(Vec2 from, Vec2 to, const Paint& paint, Stroke stroke) {
    if (fills(stroke)) return;
    const float size = distance(from, to);
    const float cap = stroke.cap == Cap::round ? stroke.width / 2 : 0;
    const Vec2 axis = size > 0 ? (to - from) / size : Vec2{1, 0};
    box({(from + to) / 2, axis, {size / 2 + cap, stroke.width / 2}, cap, filled.width, paint.record_});
}

void Canvas::ellipse(Vec2 center, Vec2 radii, const Paint& paint, Stroke stroke) {
    if (radii.x == radii.y) return circle(center, radii.x, paint, stroke);
    if (!(radii.x > 0 && radii.y > 0)) return;
    if (stroke.width >= min(radii.x, radii.y)) stroke = filled;
    const float inset = fills(stroke) ? 0 : stroke.width / 2;
    points_.clear();
    kit::flatten({center, radii - Vec2{inset, inset}}, pixels_per_unit(), points_);
    path(points_, true, paint, stroke);
}

void Canvas::pie(Vec2 center, float radius, float start, float sweep, const Paint& paint, Stroke stroke) {
    if (!(radius > 0 && abs(sweep) > 0)) return;
    points_.clear();
    if (abs(sweep) < tau) points_.push_back(center);
    kit::flatten({center, {radius, radius}, start, clamp(sweep, -tau, tau)}, pixels_per_unit(), points_);
    path(points_, true, paint, stroke);
}

void Canvas::arc(Vec2 center, float radius, float start, float sweep, const Paint& paint, Stroke stroke) {
    if (!(radius > 0 && abs(sweep) > 0 && stroke.width > 0) || fills(stroke)) return;
    const float half = stroke.width / 2;
    if (abs(sweep) >= tau) return circle(center, radius + half, paint, stroke);

    // Out along the outer side and back along the inner, so that the ends lie exactly along radii.
    const float scale = pixels_per_unit();
    const auto side = [&](float reach, float from, float through) {
        kit::flatten({center, {reach, reach}, from, through}, scale, points_);
        if (stroke.cap != Cap::round) return;
        const float end = from + through;
        kit::flatten(
            {center + direction(end) * radius, {half, half}, through == sweep ? end : end + pi, sweep > 0 ? pi : -pi},
            scale, points_);
    };
    points_.clear();
    side(radius + half, start, sweep);
    side(max(radius - half, 0.0f), start + sweep, -sweep);
    path(points_, true, paint, filled);
}

void Canvas::polygon(Points points, const Paint& paint, Stroke stroke) { path(points, true, paint, stroke); }

void Canvas::polyline(Points points, const Paint& paint, Stroke stroke) {
    if (!fills(stroke)) path(points, false, paint, stroke);
}

} // namespace pipit
