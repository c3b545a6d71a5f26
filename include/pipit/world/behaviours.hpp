#pragma once

// Ready-made behaviours. Name each one that a game adds in `world.use<...>()`. See docs/behaviours.md.

#include <pipit/world/pool.hpp>

namespace pipit {

/// Flickers, and then removes itself. Only drawing sees it.
struct Blink {
    static constexpr char name[] = "pipit.Blink";
    float seconds = forever;
    float period = 0.15f;              ///< Of one flicker, off and then on.
    Color color = colors::transparent; ///< Its tint while it is off.
    float phase = 0;

    void tick(Object self, float dt);
    void style(Look& look) const;
    void state(Archive& archive) { archive(seconds, period, color, phase); }
};

/// Trembles, less and less, and then removes itself. Only drawing sees it.
struct Shake {
    static constexpr char name[] = "pipit.Shake";
    float distance = 4;
    float seconds = 0.3f; ///< With `forever`, it does not die away.
    Vec2 offset;

    void tick(Object self, float dt);
    void style(Look& look) const { look.pose.at += offset; }
    void state(Archive& archive) { archive(distance, seconds, offset); }
};

/// Some of the world's four walls.
enum class Sides : uint8_t { left = 1, right = 2, top = 4, bottom = 8, all = 15 };

constexpr Sides operator|(Sides a, Sides b) { return static_cast<Sides>(static_cast<int>(a) | static_cast<int>(b)); }

/// Keeps its scaled, unturned bounds inside `World::walls`, and rebounds from them.
struct Bounce {
    static constexpr char name[] = "pipit.Bounce";
    float restitution = 1; ///< How much of its speed towards a wall it keeps. With 0, it slides along.
    Sides sides = Sides::all;
    Name event; ///< Emitted at each rebound, with the `Sides` as its value.

    static void tick_all(World& world, detail::Pool<Bounce>& pool, float dt);
    void state(Archive& archive) { archive.parts(restitution, sides, event); }
};

/// Once it is wholly past one of `World::walls`, comes in again at the opposite one.
struct Wrap {
    static constexpr char name[] = "pipit.Wrap";

    static void tick_all(World& world, detail::Pool<Wrap>& pool, float dt);
};

/// Is destroyed when it is wholly outside `World::walls`, if it has been inside or its velocity leads further away.
struct LeaveAndDie {
    static constexpr char name[] = "pipit.LeaveAndDie";
    float margin = 0; ///< How much further it may go.
    uint8_t entered = 0;

    void tick(Object self, float dt);
    void state(Archive& archive) { archive(margin, entered); }
};

/// Is destroyed after a time.
struct Lifetime {
    static constexpr char name[] = "pipit.Lifetime";
    float seconds = 1;
    float fade = 0; ///< It is seen to fade over so many of its last seconds.

    void tick(Object self, float dt);
    void style(Look& look) const;
    void state(Archive& archive) { archive(seconds, fade); }
};

/// Turns an object the way that it is going. It names the way that the picture points.
enum class Facing : uint8_t { none, right, down, left, up };

/// Steers its velocity towards an object. With none to chase, it keeps going.
struct Chase {
    static constexpr char name[] = "pipit.Chase";
    ObjectId target;
    Tags nearest = 0; ///< While it has no live target, it takes the nearest object with one of these tags.
    float speed = 100;
    float turn_rate = 0; ///< In radians a second. With 0, it turns at once, and stops on its target.
    Facing facing = Facing::none;

    static void tick_all(World& world, detail::Pool<Chase>& pool, float dt);
    void state(Archive& archive) { archive(target, nearest, speed, turn_rate, facing); }
};

/// Circles an object, or a point.
struct Orbit {
    static constexpr char name[] = "pipit.Orbit";
    ObjectId around; ///< While that lives, `center` follows it.
    Vec2 center;     ///< Within the parent.
    float radius = 50;
    float speed = pi; ///< In radians a second, clockwise.
    float angle = 0;
    Facing facing = Facing::none;

    void added(Object self);
    void tick(Object self, float dt);
    void state(Archive& archive) { archive(around, center, radius, speed, angle, facing); }
};

/// The points of a path: `{{0, 0}, {80, 40}, {0, 80}}`. It holds them itself, so copying it allocates nothing.
class Path {
public:
    static constexpr uint32_t max_points = 32;

    constexpr Path() = default;
    constexpr Path(std::initializer_list<Vec2> points) : Path(std::span(points.begin(), points.size())) {}
    /// More than `max_points` is an error when the path is followed.
    constexpr Path(std::span<const Vec2> points) : given_(static_cast<uint32_t>(points.size())) {
        for (uint32_t i = 0; i < size(); ++i) points_[i] = points[i];
    }

    /// How many points it holds, which is at most `max_points`.
    [[nodiscard]] constexpr uint32_t size() const { return min(given_, max_points); }
    /// True if it was given more than `max_points`, and has dropped the rest.
    [[nodiscard]] constexpr bool too_long() const { return given_ > max_points; }
    [[nodiscard]] constexpr Vec2 operator[](uint32_t index) const { return points_[index % max_points]; }
    void state(Archive& archive);

private:
    uint32_t given_ = 0;
    Vec2 points_[max_points]{};
};

/// What happens at the end of a path.
enum class PathEnd : uint8_t { stop, loop, turn_back, destroy };

/// Travels through points at an even speed, starting on the first.
struct FollowPath {
    static constexpr char name[] = "pipit.FollowPath";
    Path path; ///< Within the parent.
    float speed = 100;
    uint8_t smooth = false;      ///< Follows a Catmull-Rom spline through the points.
    PathEnd end = PathEnd::stop; ///< `stop` removes the behaviour, and `loop` joins the last point to the first.
    Facing facing = Facing::none;
    Vec2 offset;     ///< Added to each point, so that many objects can share a path.
    float delay = 0; ///< Seconds to wait on the first point.
    Name done;       ///< An event to emit at each end.
    uint32_t chord = 0;
    float along = 0;

    void added(Object self);
    void tick(Object self, float dt);
    void state(Archive& archive) { archive(path, speed, smooth, end, facing, offset, delay, done, chord, along); }
};

} // namespace pipit
