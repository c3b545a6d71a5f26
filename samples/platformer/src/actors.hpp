#pragma once

// What lives in a level. Every object's position is at its feet, where the sheets have their pivots.

#include <pipit/world.hpp>

enum : pipit::Layers { heroes = 1, things = 2 };

/// Runs and jumps as the player says. It emits "jump" and "hurt".
struct Hero {
    static constexpr char name[] = "Hero";
    enum class Mood : uint8_t { playing, hurt, home };

    pipit::Sheet sheet;
    Mood mood = Mood::playing;
    float coyote = 0;     ///< Seconds for which it can still jump, after leaving the floor.
    float buffered = 0;   ///< Seconds for which a press of jump waits for the floor.
    float fall_speed = 0; ///< As it was before this tick's move.

    void added(pipit::Object self);
    /// Call it before the world's tick, so that a press moves it in the same tick.
    void control(pipit::Object self, const pipit::Context& ctx);
    /// Knocks it out of the level, and soon destroys it.
    void hurt(pipit::Object self);
    void state(pipit::Archive& archive) { archive(sheet, mood, coyote, buffered, fall_speed); }
};

/// Hurts the hero, unless it lands on top. Then it emits "stomp" and dies.
struct Enemy {
    static constexpr char name[] = "Enemy";
    float last_x = 0;

    void tick(pipit::Object self, float dt);
    void hit(pipit::Object self, pipit::Object other);
    void state(pipit::Archive& archive) { archive(last_x); }
};

/// Emits an event the first time that the hero touches it.
struct Trigger {
    static constexpr char name[] = "Trigger";
    pipit::Name event;

    void hit(pipit::Object self, pipit::Object /*hero*/) { self.emit(event).remove<Trigger>(); }
    void state(pipit::Archive& archive) { archive(event); }
};

/// A body that is centred over its feet, and meets only the hero.
inline pipit::Body standing(float width, float height, pipit::Blocks blocks = pipit::Blocks::nothing) {
    return {pipit::Shape::box({-width / 2, -height, width, height}), things, heroes, blocks};
}
