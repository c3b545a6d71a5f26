#pragma once

#include <pipit/base/archive.hpp>
#include <pipit/world/ids.hpp>

namespace pipit {

class World;

/// How a camera keeps up with an object.
struct Following {
    float lag = 0.15f; ///< The seconds in which it closes about two thirds of the gap. With 0 it never trails.
    Vec2 dead_zone;    ///< The size of a box in the middle of the view, within which the object moves freely.
    Vec2 offset;       ///< From the object to where the camera looks.
};

/// What a world shows. Until it is moved, world units are canvas units.
class Camera {
public:
    Vec2 position; ///< The world point in the middle of the screen.
    float zoom = 1;
    float angle = 0;
    Rect bounds; ///< If it has a size, the view stays inside it, or is centred on it where the view is larger.

    /// Keeps an object in view while it lives. `{}` stops following.
    void follow(ObjectId object, const Following& how = {}) {
        target_ = object;
        following_ = how;
    }
    /// Looks at a point, with no glide.
    void jump_to(Vec2 point);
    /// Shakes the view by up to `distance` canvas units, dying away over a time. A weaker shake leaves a stronger be.
    void shake(float distance, float seconds = 0.3f);
    /// Makes a layer scroll at a fraction of the camera's speed: 0 stays put, and 1 is the default.
    void set_parallax(int32_t layer, Vec2 factor);
    /// The same, with one factor for both axes.
    void set_parallax(int32_t layer, float factor) { set_parallax(layer, {factor, factor}); }
    /// A layer's factor, which is 1 on both axes unless it has been set.
    [[nodiscard]] Vec2 parallax(int32_t layer) const;

    /// From the world to the canvas, for things with a parallax factor, `between` the last tick's start and end.
    [[nodiscard]] Transform transform(Vec2 factor = {1, 1}, float between = 1) const;
    /// The world point under a canvas point, such as a touch.
    [[nodiscard]] Vec2 to_world(Vec2 point) const { return transform().inverse().point(point); }
    /// The canvas point of a world point, as of the last tick. Like `to_world`, it is for layers with no parallax.
    [[nodiscard]] Vec2 to_screen(Vec2 point) const { return transform().point(point); }
    /// The upright box around what it sees of the world.
    [[nodiscard]] Rect view() const;

    void state(Archive& archive);

private:
    friend World;

    struct Parallax {
        int32_t layer = 0;
        Vec2 factor;
        void state(Archive& archive) { archive.parts(layer, factor); }
    };
    struct Shot {
        Vec2 position;
        Vec2 jolt;
        float zoom = 1;
        float angle = 0;
    };

    void begin_tick(Vec2 screen_size);
    void tick(World& world, float dt);
    void keep_in_bounds();
    [[nodiscard]] Shot shot() const { return {position, jolt_, zoom, angle}; }

    Vec2 screen_size_;
    ObjectId target_;
    Following following_;
    float shake_ = 0;
    float calming_ = 0; // units a second
    Vec2 jolt_;
    std::vector<Parallax> parallax_;
    Shot previous_; // not state
};

} // namespace pipit
