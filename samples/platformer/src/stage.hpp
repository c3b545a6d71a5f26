#pragma once

#include <pipit/level.hpp>
#include <pipit/world.hpp>

/// One level being played: its map, all that is in it, and its rules.
class Stage {
public:
    /// Call it once, in `Game::start`.
    void start(pipit::Context& ctx);
    /// Begins a map afresh.
    void load(pipit::Map map);
    void tick(pipit::Context& ctx);
    void draw(pipit::Canvas& canvas) const;
    void state(pipit::Archive& archive) { archive(world_, hero_, checkpoint_, coins_, ticks_at_home_); }

    [[nodiscard]] int32_t coins() const { return coins_; }
    /// True for one tick, a second after the hero reaches the nest.
    [[nodiscard]] bool won() const { return ticks_at_home_ == 60; }

private:
    void spawn_hero();
    void touch_tiles(pipit::Context& ctx);
    void react(pipit::Context& ctx, const pipit::WorldEvent& event);
    void puff(pipit::Vec2 feet);

    pipit::World world_;
    pipit::ObjectId hero_;
    pipit::Vec2 checkpoint_;
    int32_t coins_ = 0;
    int32_t ticks_at_home_ = 0;

    // Only `start` sets these, so they are not state.
    pipit::Sheet hero_art_, art_;
    pipit::Sound jump_, coin_, stomp_, hurt_, flag_, home_;
};
