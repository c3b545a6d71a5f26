#pragma once

// The three behaviours that Pipit does not ship.

#include <pipit/world.hpp>
#include <pipit/world/collision.hpp>

/// What an object is, as its tag and as its layer for collision.
namespace is {
enum : pipit::Tags { ship = 1, enemy = 2, bolt = 4, shell = 8, gift = 16, boss = 32, sky = 64, shield = 128 };
}

/// Takes the player's bolts, and is worth points.
struct Armor {
    static constexpr char name[] = "Armor";
    int32_t health = 1;
    int32_t points = 100;

    void hit(pipit::Object self, pipit::Object other) {
        if (!other.is(is::bolt) || self.world_position().y < 14) return; // so that it is seen before it dies
        other.emit("hit").destroy();
        self.add(pipit::Blink{.seconds = 0.04f, .color = pipit::rgb(0xff9090)}, pipit::Shake{1.5f, 0.12f});
        if (--health <= 0) self.emit("kill", points).destroy();
    }
    void state(pipit::Archive& archive) { archive(health, points); }
};

/// Fires a fan of shells at the ship, while it is on the screen and above it.
struct Gun {
    static constexpr char name[] = "Gun";
    pipit::Image shell;
    float period = 2;
    int32_t ways = 1;
    float wait = 1;

    void tick(pipit::Object self, float dt) {
        wait -= dt;
        if (wait > 0) return;
        wait = period;
        pipit::World& world = self.world();
        const pipit::Vec2 at = self.world_position();
        const pipit::Object ship = world.tagged(is::ship).first();
        if (!ship || !world.walls().contains(at) || ship.position().y < at.y + 30) return;
        for (int32_t way = 0; way < ways; ++way) {
            const float angle = angle_of(ship.position() - at) + 0.16f * static_cast<float>(2 * way - ways + 1);
            world
                .spawn(
                    {.image = shell, .at = at, .velocity = pipit::direction(angle) * 62, .layer = 3, .tags = is::shell})
                .add(pipit::Body{pipit::Shape::circle(1.5f), is::shell, is::ship}, pipit::LeaveAndDie{});
        }
    }
    void state(pipit::Archive& archive) { archive(shell, period, ways, wait); }
};

enum class Gift : uint8_t { spread, missiles, shield, life };

/// A power-up.
struct Prize {
    static constexpr char name[] = "Prize";
    Gift gift = Gift::spread;

    void hit(pipit::Object self, pipit::Object /*ship*/) const {
        self.emit("gift", static_cast<int32_t>(gift)).destroy();
    }
    void state(pipit::Archive& archive) { archive(gift); }
};
