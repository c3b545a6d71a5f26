// Move-and-slide. A mover comes to rest exactly on a surface, but an overlap no deeper than a small slop does not
// count. So the side of the next tile, which it meets with no depth, cannot snag it, and it fits a gap of its own size.

#include "kit/collision/solids.hpp"

namespace pipit {
namespace {

using kit::Convex;
using kit::Crossing;
using kit::Path;

constexpr int max_slides = 6;

struct Obstacle {
    Crossing crossing;
    Vec2 motion;
    ObjectId object;
};

class Move {
public:
    Move(Mover& mover, const Collider& body, Vec2& velocity, Solids solids)
        : mover_(mover),
          body_(body),
          velocity_(velocity),
          solids_(solids),
          up_(kit::finite(mover.up) ? normalized(mover.up) : Vec2{}),
          size_(max(body.bounds().width, body.bounds().height)),
          slop_(max(min(body.bounds().width, body.bounds().height) / 512, kit::rounding_at(body.bounds().corner()))),
          steepest_(direction(clamp(mover.max_slope + 0.001f, 0.0f, radians(85)))) {}

    Vec2 run(Vec2 motion, bool stood) {
        if (stood) ride();
        give_way();
        escape();
        const float rise = dot(motion, up_);
        const Vec2 across = motion - up_ * rise;
        rising_ = rise > slop_ / 16;
        if (!stood || rising_ || up_ == Vec2{}) {
            slide(motion);
        } else if (!walk(across)) {
            slide(up_ * rise);
        }
        return at_;
    }

private:
    /// Which solids a cast is for, and where they are.
    enum class Among : uint8_t { all, all_as_they_were, moving_as_they_were, not_carrying };

    [[nodiscard]] bool is_floor(Vec2 normal) const { return dot(normal, up_) >= steepest_.x; }
    [[nodiscard]] Rect box() const { return kit::moved(body_.bounds(), at_).grown(2 * slop_); }

    void each_crossing(const Solid& solid, const Path& path, detail::Visitor<Crossing> visit) const {
        if (solid.collider) return kit::each_crossing(body_, path, *solid.collider, visit);
        if (!solid.points.empty()) kit::each_crossing(body_, path, Convex{solid.points}, visit);
    }

    /// The first surface in the way. Solids that the body starts well inside do not stop it.
    [[nodiscard]] std::optional<Obstacle> cast(Vec2 motion, Among among = Among::all) const {
        std::optional<Obstacle> first;
        const auto test = [&](const Solid& solid) {
            Path path{at_, motion, slop_};
            if (among == Among::all_as_they_were) path.start += solid.motion;
            if (among == Among::moving_as_they_were) { // Seen from the solid, it is the body that moves.
                path = {solid.motion, mover_.carried - solid.motion, slop_};
            }
            if (among == Among::not_carrying && solid.motion == mover_.carried) return;
            if (among == Among::moving_as_they_were && solid.motion == Vec2{}) return;
            if (path.motion == Vec2{} || (solid.one_way && mover_.drop)) return;
            each_crossing(solid, path, [&](const Crossing& found) {
                if (!found.reached(path, 2 * slop_) || (solid.one_way && !kit::faces_up(found.normal, up_))) return;
                if (!first || found.before(first->crossing)) first = {found, solid.motion, solid.object};
            });
        };
        kit::in_stages(box(), motion, [&](const Rect& area) {
            solids_.find(area, test);
            return first ? first->crossing.touch : kit::infinity;
        });
        return first;
    }

    /// Goes as far as it can in a straight line.
    std::optional<Obstacle> advance(Vec2 motion, Among among = Among::all) {
        const std::optional<Obstacle> obstacle = cast(motion, among);
        at_ += motion * (obstacle ? max(0.0f, obstacle->crossing.touch) : 1);
        return obstacle;
    }

    /// A move that is not its own, and so leaves its velocity alone.
    void shift(Vec2 motion, Among among) {
        for (int i = 0; i < max_slides && motion != Vec2{}; ++i) {
            const std::optional<Obstacle> obstacle = advance(motion, among);
            if (!obstacle) return;
            motion = along(motion * (1 - max(0.0f, obstacle->crossing.touch)), obstacle->crossing.normal);
        }
    }

    /// Without the part that goes into a surface.
    [[nodiscard]] static Vec2 along(Vec2 v, Vec2 normal) { return v - normal * min(dot(v, normal), 0.0f); }

    /// Goes with the floor that it stood on.
    void ride() {
        const std::optional<Obstacle> floor = cast(up_ * (-4 * slop_), Among::all_as_they_were);
        if (!floor || floor->motion == Vec2{}) return;
        mover_.carried = floor->motion;
        shift(floor->motion, Among::not_carrying);
    }

    /// Is pushed by a solid that has run into it.
    void give_way() {
        const std::optional<Obstacle> pusher = cast({}, Among::moving_as_they_were);
        if (!pusher) return;
        const Vec2 normal = pusher->crossing.normal;
        const float depth = dot(pusher->motion - mover_.carried, normal) * (1 - pusher->crossing.touch);
        shift(is_floor(normal) ? up_ * (depth / dot(normal, up_)) : normal * depth, Among::all);
    }

    /// Calls `visit(solid, crossing)` for the solids that the body is inside at the start of a path.
    void each_overlap(const Path& path, auto visit) const {
        solids_.find(kit::moved(body_.bounds(), path.start), [&](const Solid& solid) {
            if (solid.one_way) return;
            each_crossing(solid, path, [&](const Crossing& found) {
                if (found.enter < 0 && found.exit > 0) visit(solid, found);
            });
        });
    }

    /// Takes the shortest of eight ways out of all solids. One solid's own shortest way may lead into the next.
    void escape() {
        bool inside = false;
        float limit = size_;
        each_overlap({at_, {}, slop_}, [&](const Solid& solid, const Crossing&) {
            inside = true;
            // What is squeezed does not pop out at the side.
            if (solid.motion != Vec2{}) limit = min(limit, length(solid.motion) + 4 * slop_);
        });
        if (!inside) return;
        std::optional<Vec2> best;
        Vec2 way = up_ == Vec2{} ? Vec2{0, -1} : up_;
        for (int i = 0; i < 8; ++i, way = i == 4 ? rotated(way, pi / 4) : Vec2{-way.y, way.x}) {
            for (float far = 0; far < limit;) {
                float further = 0;
                each_overlap({at_ + way * far, way * slop_, slop_}, [&](const Solid&, const Crossing& found) {
                    further = max(further, (found.exit + 1) * slop_);
                });
                if (further == 0) {
                    best = way * far;
                    limit = far - slop_;
                }
                far += max(further, far / 1024); // so that rounding cannot hold it still
            }
        }
        mover_.crushed = !best;
        at_ += best.value_or(Vec2{});
    }

    void land(const Obstacle& floor) {
        mover_.floor = {floor.crossing.normal, floor.object};
        velocity_ = along(velocity_, up_); // A behaviour may already have begun the next tick's jump.
    }

    /// Notes a surface, and returns what is left of a motion that met it.
    Vec2 deflect(Vec2 motion, const Obstacle& obstacle) {
        const Vec2 normal = obstacle.crossing.normal;
        const Vec2 across = motion - up_ * dot(motion, up_);
        if (is_floor(normal)) { // Only the sideways part goes on, so gravity does not slide it down.
            if (!rising_) land(obstacle);
            return across - up_ * (dot(across, normal) / dot(up_, normal));
        }
        if (is_floor(-normal)) {
            mover_.ceiling = {normal, obstacle.object};
            velocity_ = along(velocity_, -up_);
            return along(along(motion, -up_), normal);
        }
        const Vec2 earlier = mover_.wall.normal;
        mover_.wall = {normal, obstacle.object};
        // A steep slope stops a sideways push as an upright wall does, so that it cannot be climbed.
        const Vec2 upright = normalized(normal - up_ * dot(normal, up_));
        velocity_ = along(velocity_, upright);
        if (dot(earlier, upright) < 0 && kit::faces_up(normalized(earlier + normal), up_) && dot(motion, up_) < 0) {
            // Wedged between two steep slopes, it must be able to jump out.
            land({{.normal = up_}, {}, obstacle.object});
            return {};
        }
        return along(along(motion, upright), normal);
    }

    void slide(Vec2 motion, bool may_step = false) {
        const Vec2 wanted = motion;
        for (int i = 0; i < max_slides && motion != Vec2{}; ++i) {
            const std::optional<Obstacle> obstacle = advance(motion);
            if (!obstacle) return;
            motion *= 1 - max(0.0f, obstacle->crossing.touch);
            if (may_step && !is_floor(obstacle->crossing.normal) && climb(motion - up_ * dot(motion, up_))) return;
            motion = deflect(motion, *obstacle);
            if (up_ == Vec2{} && dot(motion, wanted) <= 0) return; // It would only rattle in a corner.
        }
    }

    /// Tries to go up, across and down onto a floor.
    bool climb(Vec2 across) {
        if (!(mover_.step > 0)) return false;
        const Vec2 before = at_;
        advance(up_ * min(mover_.step, size_));
        const float height = dot(at_ - before, up_);
        advance(across);
        if (dot(at_ - before, across) > slop_ * length(across) && settle(height)) return true;
        at_ = before;
        return false;
    }

    /// Drops onto a floor, if there is one within reach.
    bool settle(float reach) {
        const std::optional<Obstacle> below = cast(up_ * -reach);
        if (!below || !is_floor(below->crossing.normal)) return false;
        at_ -= up_ * (reach * below->crossing.touch);
        land(*below);
        return true;
    }

    /// False if it has left the floor.
    bool walk(Vec2 across) {
        slide(across, true);
        const float reach = max(0.0f, mover_.snap) + length(across) * steepest_.y / steepest_.x + 2 * slop_;
        if (!settle(min(reach, 0x1p20f))) mover_.floor = {};
        return static_cast<bool>(mover_.floor);
    }

    Mover& mover_;
    const Collider& body_;
    Vec2& velocity_;
    const Solids solids_;
    const Vec2 up_;
    const float size_;
    const float slop_;
    const Vec2 steepest_; // the direction of the steepest floor
    Vec2 at_;             // from where it began
    bool rising_ = false;
};

} // namespace

Vec2 move_and_slide(Mover& mover, const Collider& body, Vec2 motion, Vec2& velocity, Solids solids) {
    const bool stood = static_cast<bool>(mover.floor);
    mover.floor = mover.wall = mover.ceiling = {};
    mover.carried = {};
    mover.crushed = false;
    if (!is_finite(dot(motion, motion))) return {};
    return body.empty() ? motion : Move(mover, body, velocity, solids).run(motion, stood);
}

} // namespace pipit
