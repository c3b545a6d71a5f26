#pragma once

#include <array>

#include <pipit/pipit.hpp>

struct Spark {
    static constexpr float gravity = 420;

    pipit::Vec2 start;
    pipit::Vec2 velocity;
    pipit::Color color;
    float age = 0; ///< In seconds.
    float lifetime = 0;

    [[nodiscard]] pipit::Vec2 position(float time) const {
        return start + (velocity + pipit::Vec2{0, gravity * time / 2}) * time;
    }
    void state(pipit::Archive& archive) { archive(start, velocity, color, age, lifetime); }
};

/// A fixed pool of particles, in which each new one replaces the oldest.
struct Sparks {
    std::array<Spark, 96> all{};
    uint32_t next = 0;

    void burst(pipit::Vec2 at, pipit::Color color, int32_t count, pipit::Random& random) {
        for (int32_t i = 0; i < count; ++i) {
            const pipit::Vec2 way = pipit::direction(random.real(0, pipit::tau));
            all[next++ % all.size()] = {at, way * random.real(30, 140), color, 0, random.real(0.3f, 0.7f)};
        }
    }

    void tick(float dt) {
        for (Spark& spark : all) spark.age = pipit::min(spark.age + dt, spark.lifetime);
    }

    void state(pipit::Archive& archive) { archive(all, next); }
};
