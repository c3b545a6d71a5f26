#pragma once

// The rules of the game. Lengths are in field units and times in seconds.

#include <array>

#include <pipit/pipit.hpp>

#include "levels.hpp"
#include "sparks.hpp"

/// A position in this tick and the one before, so that frames can be drawn in between.
struct Moving {
    pipit::Vec2 now;
    pipit::Vec2 before;

    void jump(pipit::Vec2 to) { now = before = to; }
    [[nodiscard]] pipit::Vec2 at(float interpolation) const { return pipit::lerp(before, now, interpolation); }
    void state(pipit::Archive& archive) { archive(now, before); }
};

struct Ball {
    static constexpr float radius = 5;

    bool live = false;
    Moving place;
    pipit::Vec2 heading; ///< A unit vector.
    float flight = 0;    ///< How far it has gone since its last bounce.

    void state(pipit::Archive& archive) { archive(live, place, heading, flight); }
};

struct Brick {
    uint8_t hits_left = 0;
    uint8_t toughness = 0;
    uint8_t color = 0; ///< An index into `brick_colors`.
    float flash = 0;   ///< Fades from 1 after a hit.

    void state(pipit::Archive& archive) { archive(hits_left, toughness, color, flash); }
};

enum class Power : uint8_t { wide, split, slow, life };

/// A falling power-up.
struct Drop {
    static constexpr pipit::Vec2 size{30, 16};

    bool live = false;
    Power power = Power::wide;
    Moving place;

    void state(pipit::Archive& archive) { archive(live, power, place); }
};

/// What the player asks of the paddle in one tick.
struct Steering {
    float toward = 0; ///< The X at which it should be.
    bool serve = false;
};

/// Where things struck in the last tick.
struct Impacts {
    std::optional<pipit::Vec2> paddle;
    std::optional<pipit::Vec2> wall;
    std::optional<pipit::Vec2> held_brick;
    std::optional<pipit::Vec2> broken_brick;
    std::optional<pipit::Vec2> power;
    bool cleared = false;
    bool lost = false;
};

struct Board {
    static constexpr float paddle_height = 10;
    static constexpr int32_t most_lives = 5;

    pipit::Vec2 size{290, 280};
    int32_t score = 0;
    int32_t lives = 3;
    int32_t level = 0;
    int32_t streak = 0; ///< Bricks broken since the paddle last hit a ball.
    bool serving = true;
    float rally_time = 0;
    float wide_time = 0;
    float slow_time = 0;
    float shake = 0; ///< Fades from 1 after a ball is lost.
    Moving paddle;
    float paddle_width = 56;
    std::array<Ball, 6> balls{};
    std::array<Drop, 4> drops{};
    std::array<Brick, wall_columns * wall_rows> bricks{};
    Sparks sparks;
    Impacts impacts; ///< Each tick starts it afresh, so it is not state.

    /// A new game on a field of `field_size`.
    void restart(pipit::Vec2 field_size);
    /// Stretches the game to a new field, as when the phone is turned.
    void resize(pipit::Vec2 field_size);
    void tick(pipit::Context& ctx, Steering steering);
    /// Steering that plays a fair game, for the title screen.
    [[nodiscard]] Steering autopilot() const;
    [[nodiscard]] pipit::Rect brick_area(int32_t index) const;

    void state(pipit::Archive& archive) {
        archive(size, score, lives, level, streak, serving, rally_time, wide_time, slow_time, shake);
        archive(paddle, paddle_width, balls, drops, bricks, sparks);
    }

private:
    void build_wall();
    void get_ready();
    void move_paddle(float toward, float dt);
    void move_ball(Ball& ball, float distance, pipit::Random& random);
    bool hit_brick(pipit::Vec2 at, pipit::Random& random);
    void move_drop(Drop& drop, pipit::Context& ctx);
    void take(Power power);
    [[nodiscard]] float ball_speed() const;
    [[nodiscard]] pipit::Rect paddle_area() const;
    [[nodiscard]] pipit::Vec2 serving_place() const;
};
