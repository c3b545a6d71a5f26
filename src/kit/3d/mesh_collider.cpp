#include <pipit/3d/mesh_collider.hpp>

#include <utility>

#include "kit/3d/shared.hpp"

namespace pipit {
namespace {

constexpr uint32_t leaf_size = 4;
/// Below this depth a box's triangles are simply halved, so that no tree is deeper than twice this.
constexpr int32_t deepest_by_place = 32;
constexpr float Vec3::* components[] = {&Vec3::x, &Vec3::y, &Vec3::z};

using detail::highest;
using detail::lowest;
using Corners = Vec3[3];

Vec3 face_of(const Corners& t) { return cross(t[1] - t[0], t[2] - t[0]); }
Vec3 thrice_center(const Corners& t) { return t[0] + t[1] + t[2]; }

/// True if `point` is over or under the triangle.
bool covers(const Corners& t, Vec3 face, Vec3 point) {
    for (int i = 0; i < 3; ++i) {
        if (dot(cross(t[(i + 1) % 3] - t[i], point - t[i]), face) < 0) return false;
    }
    return true;
}

Vec3 nearest_point(const Corners& t, Vec3 point) {
    const Vec3 normal = normalized(face_of(t));
    if (covers(t, normal, point)) return point - normal * dot(point - t[0], normal);
    Vec3 best = t[0];
    for (int i = 0; i < 3; ++i) {
        const Vec3 edge = t[(i + 1) % 3] - t[i];
        const Vec3 on_edge = t[i] + edge * clamp(dot(point - t[i], edge) / dot(edge, edge), 0.0f, 1.0f);
        if (dot(on_edge - point, on_edge - point) < dot(best - point, best - point)) best = on_edge;
    }
    return best;
}

/// When a point that starts at `offset` and moves by `motion` comes within `radius` of the origin.
float entry_time(Vec3 offset, Vec3 motion, float radius) {
    const float closing = -dot(offset, motion);
    if (!(closing > 0)) return MeshCollider::any_distance;
    const float speed_squared = dot(motion, motion);
    const float passing_time = closing / speed_squared;
    const Vec3 passing = offset + motion * passing_time;
    const float room = radius * radius - dot(passing, passing);
    return room < 0 ? MeshCollider::any_distance : max(passing_time - sqrt(room / speed_squared), 0.0f);
}

/// When a moving ball that is clear of a triangle first touches its face, an edge or a corner.
float contact_time(const Corners& t, const Sphere& ball, Vec3 motion) {
    const Vec3 face = normalized(face_of(t));
    const float height = dot(ball.center - t[0], face);
    const float descent = height < 0 ? dot(motion, face) : -dot(motion, face);
    if (descent > 0 && abs(height) >= ball.radius) {
        const float time = (abs(height) - ball.radius) / descent;
        if (covers(t, face, ball.center + motion * time)) return time;
    }
    float first = MeshCollider::any_distance;
    for (int i = 0; i < 3; ++i) {
        const Vec3 offset = ball.center - t[i];
        first = min(first, entry_time(offset, motion, ball.radius));
        const Vec3 edge = t[(i + 1) % 3] - t[i];
        const float start = dot(offset, edge) / dot(edge, edge);
        const float drift = dot(motion, edge) / dot(edge, edge);
        const float time = entry_time(offset - edge * start, motion - edge * drift, ball.radius);
        if (time < first && start + drift * time >= 0 && start + drift * time <= 1) first = time;
    }
    return first;
}

MeshHit hit_by_ball(const Corners& t, uint32_t number, Vec3 center) {
    const Vec3 point = nearest_point(t, center);
    const float away = distance(point, center);
    return {away, point, away > 0 ? (center - point) / away : normalized(face_of(t)), number};
}

} // namespace

MeshCollider::MeshCollider(const Mesh& mesh, const Transform3& transform) {
    if (!mesh) return;
    const Mesh::Data& data = *mesh.data();
    triangles_.reserve(data.indices.size() / 3);
    for (uint32_t number = 0; number < data.indices.size() / 3; ++number) {
        Triangle triangle{{}, number};
        for (uint32_t i = 0; i < 3; ++i)
            triangle.corners[i] = transform.point(data.vertices[data.indices[3 * number + i]].position);
        const float area = length(face_of(triangle.corners));
        if (area > 0 && is_finite(area)) triangles_.push_back(triangle);
    }
    if (triangles_.empty()) return;
    boxes_.push_back({.first = 0, .count = static_cast<uint32_t>(triangles_.size())});
    split(0, 0);
}

// The standard library's partitions differ between targets, and with them which of two equal hits is found first.
void MeshCollider::split(uint32_t box, int32_t depth) {
    const uint32_t first = boxes_[box].first;
    const std::span own(&triangles_[first], boxes_[box].count);
    Vec3 low = own[0].corners[0];
    Vec3 high = low;
    Vec3 low_center = thrice_center(own[0].corners);
    Vec3 high_center = low_center;
    for (const Triangle& triangle : own) {
        for (const Vec3& corner : triangle.corners) low = lowest(low, corner), high = highest(high, corner);
        low_center = lowest(low_center, thrice_center(triangle.corners));
        high_center = highest(high_center, thrice_center(triangle.corners));
    }
    boxes_[box].low = low;
    boxes_[box].high = high;
    const auto count = static_cast<uint32_t>(own.size());
    if (count <= leaf_size) return;

    const Vec3 spread = high_center - low_center;
    const auto axis = components[spread.x >= max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2];
    const float middle = low_center.*axis + spread.*axis / 2;
    uint32_t lower = 0;
    for (Triangle& triangle : own) {
        if (thrice_center(triangle.corners).*axis < middle) std::swap(triangle, own[lower++]);
    }
    if (lower == 0 || lower == count || depth >= deepest_by_place) lower = count / 2;

    const auto children = static_cast<uint32_t>(boxes_.size());
    boxes_[box].first = children;
    boxes_[box].count = 0;
    boxes_.push_back({.first = first, .count = lower});
    boxes_.push_back({.first = first + lower, .count = count - lower});
    split(children, depth + 1);
    split(children + 1, depth + 1);
}

template <class Test>
void MeshCollider::search(const Ray3& ray, const float& margin, const float& reach, Test test) const {
    if (boxes_.empty() || !is_finite(dot(ray.origin, ray.origin) + dot(ray.direction, ray.direction))) return;
    // Rounding must never make a ray miss the box of a triangle that it hits.
    const float slack = 1e-5f * (length(ray.origin) + length(boxes_[0].low) + length(boxes_[0].high));
    const auto inverse = [](float step) { return 1 / (abs(step) < 1e-30f ? 1e-30f : step); };
    const Vec3 rate{inverse(ray.direction.x), inverse(ray.direction.y), inverse(ray.direction.z)};
    constexpr float never = 2 * any_distance;
    const auto entry = [&](const Box& box) {
        const Vec3 pad = Vec3{1, 1, 1} * (margin + slack);
        const Vec3 a = (box.low - pad - ray.origin) * rate;
        const Vec3 b = (box.high + pad - ray.origin) * rate;
        const Vec3 in = lowest(a, b);
        const Vec3 out = highest(a, b);
        const float time = max(max(in.x, in.y), max(in.z, 0.0f));
        return time <= min(out.x, min(out.y, out.z)) ? time : never;
    };

    struct Visit {
        uint32_t box;
        float time;
    };
    Visit stack[2 * deepest_by_place + 2];
    stack[0] = {0, entry(boxes_[0])};
    for (uint32_t size = 1; size > 0;) {
        const Visit visit = stack[--size];
        if (visit.time == never || !(visit.time <= reach)) continue;
        const Box& box = boxes_[visit.box];
        for (uint32_t i = 0; i < box.count; ++i) test(triangles_[box.first + i]);
        if (box.count > 0) continue;
        Visit sooner{box.first, entry(boxes_[box.first])};
        Visit later{box.first + 1, entry(boxes_[box.first + 1])};
        if (later.time < sooner.time) std::swap(sooner, later);
        stack[size++] = later;
        stack[size++] = sooner;
    }
}

std::optional<MeshHit> MeshCollider::cast_ray(const Ray3& ray, float reach) const {
    // Corners are seen from along the ray. Two triangles then reckon their shared edge from the very same numbers.
    const Vec3 way = ray.direction;
    const Vec3 right = normalized(abs(way.x) > abs(way.y) ? Vec3{-way.z, 0, way.x} : Vec3{0, way.z, -way.y});
    if (right == Vec3{}) return {};
    const Vec3 up = normalized(cross(way, right));
    const Vec3 along = way / dot(way, way);
    const Triangle* best = nullptr;
    search(ray, 0, reach, [&](const Triangle& triangle) {
        Vec2 seen[3];
        Vec3 depths;
        for (int i = 0; i < 3; ++i) {
            const Vec3 offset = triangle.corners[i] - ray.origin;
            seen[i] = {dot(offset, right), dot(offset, up)};
            depths.*components[i] = dot(offset, along);
        }
        const Vec3 shares{cross(seen[1], seen[2]), cross(seen[2], seen[0]), cross(seen[0], seen[1])};
        const float least = min(shares.x, min(shares.y, shares.z));
        const float most = max(shares.x, max(shares.y, shares.z));
        if ((least < 0 && most > 0) || (least == 0 && most == 0)) return;
        const float time = dot(shares, depths) / (shares.x + shares.y + shares.z);
        if (time >= 0 && time <= reach) reach = time, best = &triangle;
    });
    if (!best) return {};
    const Vec3 normal = normalized(face_of(best->corners));
    return MeshHit{reach, ray.at(reach), dot(normal, way) > 0 ? -normal : normal, best->number};
}

std::optional<MeshHit> MeshCollider::cast_ray(const Ray3& ray, const Transform3& transform, float reach) const {
    if (transform.determinant() == 0) return {};
    const Transform3 back = transform.inverse();
    std::optional<MeshHit> hit = cast_ray({back.point(ray.origin), back.vector(ray.direction)}, reach);
    if (!hit) return {};
    hit->point = ray.at(hit->distance);
    hit->normal = normalized(transform.for_normals().vector(hit->normal));
    return hit;
}

std::optional<MeshHit> MeshCollider::touch(const Sphere& ball) const {
    std::optional<MeshHit> best;
    float radius = ball.radius;
    search({ball.center, {}}, radius, 0, [&](const Triangle& triangle) {
        const MeshHit hit = hit_by_ball(triangle.corners, triangle.number, ball.center);
        if (hit.distance < radius) radius = hit.distance, best = hit;
    });
    return best;
}

std::optional<MeshHit> MeshCollider::sweep(const Sphere& ball, Vec3 motion) const {
    const Triangle* best = nullptr;
    float reach = 1;
    search({ball.center, motion}, ball.radius, reach, [&](const Triangle& triangle) {
        // A ball that already touches a triangle is free to leave it.
        const MeshHit now = hit_by_ball(triangle.corners, triangle.number, ball.center);
        const float time = now.distance > ball.radius    ? contact_time(triangle.corners, ball, motion)
                           : dot(motion, now.normal) < 0 ? 0
                                                         : any_distance;
        if (time <= reach) reach = time, best = &triangle;
    });
    if (!best) return {};
    MeshHit hit = hit_by_ball(best->corners, best->number, ball.center + motion * reach);
    hit.distance = reach;
    return hit;
}

Vec3 MeshCollider::slide(Sphere ball, Vec3 motion) const {
    constexpr int most_turns = 4;
    const float gap = ball.radius / 256; // kept from the mesh, so that rounding does not catch the ball on seams
    for (int i = 0; i < most_turns; ++i) {
        const std::optional<MeshHit> hit = touch({ball.center, ball.radius + gap / 2});
        if (!hit) break;
        ball.center += hit->normal * (ball.radius + gap - hit->distance);
    }
    Vec3 last_normal;
    for (int i = 0; i < most_turns && motion != Vec3{}; ++i) {
        const std::optional<MeshHit> hit = sweep(ball, motion);
        if (!hit) return ball.center + motion;
        ball.center += motion * hit->distance + hit->normal * gap;
        motion = (motion - hit->normal * dot(motion, hit->normal)) * (1 - hit->distance);
        if (dot(motion, last_normal) < 0) { // between two walls, only their crease is left
            const Vec3 crease = normalized(cross(hit->normal, last_normal));
            motion = crease * dot(motion, crease);
        }
        last_normal = hit->normal;
    }
    return ball.center;
}

} // namespace pipit
