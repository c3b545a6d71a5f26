#pragma once

#include <pipit/collision/collider.hpp>

namespace pipit {

class World;
struct Body;

namespace detail {
template <class T>
class Pool;
}

/// Something that stops movers and rays.
struct Solid {
    std::span<const Vec2> points;       ///< A convex polygon, wound either way, or the two ends of a line.
    const Collider* collider = nullptr; ///< In place of points.
    bool one_way = false;               ///< It stops only what comes down onto it.
    Vec2 motion;                        ///< How far it has moved in this tick, to be where it is.
    ObjectId object;
};

/// Refers to a source of solids, such as a `Map`, which must outlive it. A source is anything with a function
/// `each_solid(const Rect& area, auto visit) const`. That calls `visit` with a `Solid`, or anything else that has
/// `points` and `one_way`, for at least each solid that touches `area` at some time in this tick.
class Solids {
public:
    /// There are none.
    Solids() = default;
    template <class Source>
        requires requires(const Source& source) { source.each_solid(Rect{}, [](const auto&) {}); }
    Solids(const Source& source) : source_(&source), find_(&find_in<Source>) {}

    /// Asks the source.
    void find(const Rect& area, detail::Visitor<Solid> visit) const {
        if (find_) find_(source_, area, visit);
    }

private:
    template <class Source>
    static void find_in(const void* source, const Rect& area, detail::Visitor<Solid> visit) {
        static_cast<const Source*>(source)->each_solid(area, [visit]<class Found>(const Found& solid) {
            if constexpr (std::is_same_v<Found, Solid>) {
                visit(solid);
            } else {
                visit({.points = solid.points, .one_way = solid.one_way});
            }
        });
    }

    const void* source_ = nullptr;
    void (*find_)(const void*, const Rect&, detail::Visitor<Solid>) = nullptr;
};

/// Where the line from one point to another first enters a solid. One-way solids stop only a ray from above.
[[nodiscard]] std::optional<Hit> cast_ray(Vec2 from, Vec2 to, Solids solids);

/// What a mover was stopped by. It is false if there was nothing.
struct Support {
    Vec2 normal;     ///< Out of the surface.
    ObjectId object; ///< Unless it is scenery.

    constexpr explicit operator bool() const { return normal != Vec2{}; }
    void state(auto& archive) { archive.parts(normal, object); }
};

/// How something walks among solids, and what it met in its last move. In a world it is a behaviour, which needs
/// `<pipit/world/collision.hpp>`.
struct Mover {
    static constexpr char name[] = "pipit.Mover";
    using Needs = Body;

    Vec2 up{0, -1};                ///< Zero in a game seen from above, where everything is a wall.
    float max_slope = radians(50); ///< Anything steeper is a wall.
    float snap = 2;                ///< How far it steps down to stay on the floor, beyond what slopes need.
    float step = 1;                ///< The highest ledge that it walks up.
    bool drop = false;             ///< While this is set, it falls through one-way solids.

    Support floor;
    Support wall;
    Support ceiling;
    Vec2 carried;         ///< How far a moving floor took it.
    bool crushed = false; ///< It is inside a solid, and has no way out.

    void state(Archive& archive) { archive(up, max_slope, snap, step, drop, floor, wall, ceiling, carried, crushed); }
    static void tick_all(World& world, detail::Pool<Mover>& movers, float dt);
};

/// Moves `body` by `motion`, along any solids in its way, and returns how far it went. It takes from `velocity` the
/// part that a surface stopped.
[[nodiscard]] Vec2 move_and_slide(Mover& mover, const Collider& body, Vec2 motion, Vec2& velocity, Solids solids);

} // namespace pipit
