#pragma once

#include "recipes.hpp"

/// One game, from the first wave to the last life: the rules, with no screens and no controls.
class Battle {
public:
    explicit Battle(const Art& art) : make_{world, art} {}

    pipit::World world;
    int32_t score = 0;
    int32_t lives = 0;
    int32_t wave = 0; ///< Counted from 0.
    bool won = false;
    bool resting = false; ///< Between two waves.
    bool demo = true;     ///< It is silent, and has lives without end.

    void start(pipit::Context& ctx);
    void restart(bool as_demo);
    /// Moves the ship by `step`, and the world by a tick.
    void tick(pipit::Context& ctx, pipit::Vec2 step);
    /// Where a fair player would push the stick.
    [[nodiscard]] pipit::Vec2 autopilot() const;
    [[nodiscard]] bool over() const { return won || lives == 0; }

    void state(pipit::Archive& archive) {
        archive(world, score, lives, wave, won, resting, demo, ship_, spread_, missiles_, kills_, sky_size_);
    }

private:
    void launch();
    void rest();
    void follow(pipit::Context& ctx, const pipit::WorldEvent& event);
    void count_kill(pipit::Context& ctx, const pipit::WorldEvent& kill);
    void take(Gift gift);
    void take_hit(pipit::Context& ctx);
    void play(pipit::Context& ctx, pipit::Sound sound, pipit::Vec2 at) const;

    Recipes make_;
    pipit::ObjectId ship_;
    int32_t spread_ = 1;
    bool missiles_ = false;
    int32_t kills_ = 0;
    pipit::Vec2 sky_size_;
};
