#pragma once

// Each thing in the game, as a list of behaviours.

#include "assets.hpp"
#include "behaviours.hpp"

struct Recipes {
    pipit::World& world;
    const Art& art;

    /// Names the behaviours below, in the order in which they run.
    void use() const;

    void sky() const;
    [[nodiscard]] pipit::Object ship() const;
    void shield(pipit::Object ship) const;
    void bolt(pipit::Vec2 at, float lean) const;
    void missile(pipit::Vec2 at, float side) const;
    void gift(pipit::Vec2 at, Gift gift) const;
    /// Every enemy of a wave, counted from 0.
    void wave(int32_t number) const;
    void rock(pipit::Vec2 at, pipit::Vec2 velocity, float scale) const;
    void sparks(pipit::Vec2 at) const;
};

/// How many bolts the boss of a wave takes.
constexpr int32_t boss_health(int32_t wave) { return 60 + 8 * wave; }
