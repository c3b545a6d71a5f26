#pragma once

// Ways to place a camera, and to go between the canvas and space.

#include <pipit/3d/ray.hpp>
#include <pipit/3d/scene.hpp>

namespace pipit {

/// A camera at `from`, with `target` in the middle of its picture.
[[nodiscard]] Camera3 look_at(Vec3 from, Vec3 target, Vec3 up = {0, 1, 0});

/// The ray that starts on the near plane and is seen at `point`, in a scene that fills `area`. Its direction has
/// length 1.
[[nodiscard]] Ray3 ray_through(const Camera3& camera, const Rect& area, Vec2 point);

/// Where `point` is seen in a scene that fills `area`, which may be outside it. Nothing if it is before the near plane.
[[nodiscard]] std::optional<Vec2> on_canvas(const Camera3& camera, const Rect& area, Vec3 point);

/// Eyes that turn and walk.
struct FirstPersonCamera {
    Vec3 position{};
    float yaw = 0;   ///< To the left of -Z.
    float pitch = 0; ///< Upwards.

    /// Turns right by `angles.x` and down by `angles.y`, as a drag does. It stops short of straight up and down.
    void turn(Vec2 angles);
    /// The level move that goes right by `step.x` and back by `step.y`, as a stick does. Add it to `position`.
    [[nodiscard]] Vec3 stride(Vec2 step) const;
    /// The way that it looks.
    [[nodiscard]] Vec3 forward() const { return camera().turn.rotate({0, 0, -1}); }
    /// What to give `Scene3`. Its field of view and distances are the defaults.
    [[nodiscard]] Camera3 camera() const { return {position, Quat::from_angles(yaw, pitch)}; }

    void state(auto& archive) { archive.parts(position, yaw, pitch); }
};

/// Follows something from behind. It swings round late in a turn, but speed does not leave it behind.
class ChaseCamera {
public:
    float distance = 6;   ///< Behind the target.
    float height = 2.5f;  ///< Above it.
    float aim_height = 1; ///< Of the point above the target at which it looks.
    float lag = 0.2f;     ///< The seconds in which it swings about two thirds of the way.

    /// Goes straight to its place behind `target`, which faces `forward`.
    void jump_to(Vec3 target, Vec3 forward);
    /// Call it once a tick. The first call jumps.
    void follow(Vec3 target, Vec3 forward, float dt);
    /// `between` is `Canvas::interpolation`.
    [[nodiscard]] Camera3 camera(float between = 1) const;

    void state(auto& archive) { archive.parts(distance, height, aim_height, lag, before_, now_, placed_); }

private:
    struct Shot {
        Vec3 target;
        Quat turn;
        void state(auto& archive) { archive.parts(target, turn); }
    };

    Shot before_;
    Shot now_;
    bool placed_ = false;
};

} // namespace pipit
