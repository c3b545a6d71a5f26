#include <pipit/collision/mover.hpp>
#include <pipit/world/pose.hpp>

#include "kit/collision/convex.hpp"
#include "kit/collision/solids.hpp"

namespace pipit {
namespace {

using kit::Convex;
using kit::Crossing;

std::array<Vec2, 4> corners(const Rect& area, const Transform& transform) {
    return {transform.point(area.corner()), transform.point({area.right(), area.y}),
            transform.point({area.right(), area.bottom()}), transform.point({area.x, area.bottom()})};
}

/// Keeps the first of the surfaces that a ray enters.
class RayCast {
public:
    // The slop closes the seams between pieces.
    RayCast(Vec2 from, Vec2 to) : from_(from), path_{{}, to - from, -kit::rounding_at(from)} {}

    [[nodiscard]] bool valid() const { return kit::finite(path_.motion) && path_.motion != Vec2{}; }
    [[nodiscard]] const kit::Path& path() const { return path_; }
    [[nodiscard]] Rect start() const { return Rect{from_.x, from_.y, 0, 0}.grown(-2 * path_.slop); }
    [[nodiscard]] float first_touch() const { return first_ ? first_->touch : kit::infinity; }

    void test(const Convex& piece, const Solid& solid) {
        const std::optional<Crossing> found = kit::crossing({{&from_, 1}}, path_, piece);
        if (!found || !found->reached(path_, -path_.slop) || (first_ && !found->before(*first_))) return;
        if (solid.one_way && !kit::faces_up(found->normal, {0, -1})) return;
        first_ = found;
        object_ = solid.object;
    }

    [[nodiscard]] std::optional<Hit> hit() const {
        if (!first_) return {};
        const float fraction = max(0.0f, first_->touch);
        return Hit{fraction, from_ + path_.motion * fraction, first_->normal, object_};
    }

private:
    Vec2 from_;
    kit::Path path_;
    std::optional<Crossing> first_;
    ObjectId object_;
};

} // namespace

Collider::Collider(const Shape& shape, const Placement& placement)
    : Collider(shape, Pose{placement.at, placement.angle, placement.scale}.transform() * kit::mirror(placement.flip)) {}

Collider::Collider(const Shape& shape, const Transform& transform) : frame_(transform), shape_(shape) {
    const Rect area = shape.area();
    if (!(area.width > 0 && area.height > 0)) return;
    if (shape.kind_ == Shape::Kind::circle) {
        frame_ = transform * Transform{{area.width / 2, 0}, {0, area.height / 2}, area.center()};
        const Rect box = kit::box_of(Convex{.ellipse = &frame_});
        enclose(std::array{box.corner(), Vec2{box.right(), box.bottom()}});
    } else if (shape.kind_ != Shape::Kind::polygon) {
        enclose(corners(area, transform));
    } else {
        Vec2 points[Shape::max_points];
        for (size_t i = 0; i < shape.count_; ++i) points[i] = transform.point(shape.points_[i]);
        enclose({points, shape.count_});
    }
}

void Collider::enclose(std::span<const Vec2> points) {
    const Rect box = kit::box_of(points);
    // Past these, a square or an inverse would overflow.
    const float area = abs(frame_.determinant());
    if (!(area > 0x1p-60f && area < 0x1p100f && box.width + box.height < 0x1p60f && box.height > 0)) return;
    for (const Vec2 point : points) {
        if (!kit::finite(point)) return;
    }
    bounds_ = box;
}

void Collider::each_piece(const Rect& area, detail::Visitor<Convex> visit) const {
    if (empty() || !bounds_.overlaps(area)) return;
    if (mask_) return each_run(area, visit);
    if (shape_.kind_ == Shape::Kind::circle) return visit({.ellipse = &frame_});
    if (shape_.kind_ != Shape::Kind::polygon) return visit({corners(shape_.area(), frame_)});
    for (const uint8_t piece : shape_.pieces_) {
        Vec2 points[Shape::max_points];
        size_t count = 0;
        for (size_t i = 0; i < shape_.count_; ++i) {
            if ((piece >> i & 1) != 0) points[count++] = frame_.point(shape_.points_[i]);
        }
        if (count > 0) visit({{points, count}});
    }
}

/// A mask's pieces are the runs of solid texels in its rows.
void Collider::each_run(const Rect& area, detail::Visitor<Convex> visit) const {
    const float left = max(bounds_.x, area.x);
    const float top = max(bounds_.y, area.y);
    const Rect near{left - frame_.origin.x, top - frame_.origin.y, min(bounds_.right(), area.right()) - left,
                    min(bounds_.bottom(), area.bottom()) - top};
    const Rect seen = box_around(near, Transform{frame_.x_axis, frame_.y_axis}.inverse()).grown(0.125f);
    const PixelRect texels = intersection(
        {floor_to_int(seen.x), floor_to_int(seen.y), ceil_to_int(seen.right()), ceil_to_int(seen.bottom())},
        {0, 0, mask_->width(), mask_->height()});
    // The first column from `x` on whose texel is `solid`, or one at or past the end.
    const auto seek = [&](int32_t x, int32_t y, bool solid) {
        for (; x < texels.right; x = (x | 63) + 1) {
            const uint64_t bits = (solid ? mask_->word(x, y) : ~mask_->word(x, y)) >> x % 64;
            if (bits != 0) return x + std::countr_zero(bits);
        }
        return x;
    };
    for (int32_t y = texels.top; y < texels.bottom; ++y) {
        for (int32_t x = seek(texels.left, y, true); x < texels.right;) {
            const int32_t end = seek(x, y, false);
            visit({corners({static_cast<float>(x), static_cast<float>(y), static_cast<float>(end - x), 1}, frame_)});
            x = seek(end, y, true);
        }
    }
}

bool Collider::contains(Vec2 point) const {
    const float slop = kit::rounding_at(point) / 4;
    bool inside = false;
    each_piece(Rect{point.x, point.y, 0, 0}.grown(4 * slop),
               [&](const Convex& piece) { inside = inside || kit::crossing({{&point, 1}}, {.slop = -slop}, piece); });
    return inside;
}

bool Collider::overlap_pieces(const Collider& other) const {
    bool found = false;
    if (other.empty()) return false;
    each_piece(other.bounds_, [&](const Convex& piece) {
        if (!found) kit::each_crossing(other, {}, piece, [&](const Crossing&) { found = true; });
    });
    return found;
}

std::optional<Hit> sweep(const Collider& moving, Vec2 motion, const Collider& still) {
    if (!kit::finite(motion)) return {};
    std::optional<Crossing> first;
    kit::each_crossing(moving, {.motion = motion}, still, [&](const Crossing& found) {
        if (found.enter < 1 && found.exit > 0 && (!first || found.before(*first))) first = found;
    });
    if (!first) return {};
    if (first->enter < 0) return Hit{.at = moving.bounds().center()};
    return Hit{first->enter, moving.bounds().center() + motion * first->enter, first->normal};
}

std::optional<Hit> cast_ray(Vec2 from, Vec2 to, const Collider& target) {
    RayCast ray(from, to);
    if (!ray.valid()) return {};
    target.each_piece(kit::swept(ray.start(), to - from), [&](const Convex& piece) { ray.test(piece, {}); });
    const std::optional<Hit> hit = ray.hit();
    // From inside, it can only have met another piece of the same collider.
    return hit && hit->fraction > 0 && target.contains(from) ? std::nullopt : hit;
}

std::optional<Hit> cast_ray(Vec2 from, Vec2 to, Solids solids) {
    RayCast ray(from, to);
    if (!ray.valid()) return {};
    kit::in_stages(ray.start(), to - from, [&](const Rect& area) {
        solids.find(area, [&](const Solid& solid) {
            kit::each_piece(solid, area, [&](const Convex& piece) { ray.test(piece, solid); });
        });
        return ray.first_touch();
    });
    return ray.hit();
}

} // namespace pipit
