#pragma once

// Objects that move, spin and bounce off the walls. Every third one fades in and out on an eased tween.

#include <pipit/base/random.hpp>

#include "benchmark.hpp"

namespace pipit::bench {

struct Mover {
    Vec2 at;
    Vec2 velocity;
    float spin = 0;
    float fade_seconds = 0; ///< Each way, from opaque to `UpdateScene::faded`. 0 for no tween.
};

struct UpdateScene {
    static constexpr float dt = 1.0f / 60;
    static constexpr float radius = 8;
    static constexpr float faded = 0.2f;

    /// The walls grow with the count, for the same density. 100,000 objects have 1280x720.
    explicit UpdateScene(int32_t count) : size(Vec2{1280, 720} * sqrt(static_cast<float>(count) / 100000)) {
        Random random(1);
        for (int32_t i = 0; i < count; ++i) {
            movers.push_back({{random.real(radius, size.x - radius), random.real(radius, size.y - radius)},
                              {random.real(-120, 120), random.real(-120, 120)},
                              random.real(-3, 3),
                              i % 3 == 0 ? random.real(0.5f, 2) : 0});
        }
    }

    Vec2 size;
    std::vector<Mover> movers;
};

// The bounce, as a game would write it.

inline bool hits_a_wall(Vec2 at, Vec2 walls) {
    return min(min(at.x, walls.x - at.x), min(at.y, walls.y - at.y)) < UpdateScene::radius;
}

inline void rebound(Vec2& at, Vec2& velocity, Vec2 walls) {
    constexpr float radius = UpdateScene::radius;
    const Vec2 inside{clamp(at.x, radius, walls.x - radius), clamp(at.y, radius, walls.y - radius)};
    if (inside.x != at.x) velocity.x = -velocity.x;
    if (inside.y != at.y) velocity.y = -velocity.y;
    at = inside;
}

/// One that plays the scene. Its picture is its objects' fields after two seconds, a pixel each.
class Updater : public Contender {
public:
    using Contender::Contender;

    std::optional<Picture> picture() override {
        for (uint32_t frame = 0; frame < 120; ++frame) run(frame);
        Picture fields(static_cast<int32_t>(count()), 1);
        for (size_t i = 0; i < count(); ++i) fields.pixels[i] = pixel(i);
        return fields;
    }

protected:
    [[nodiscard]] static Pixel pixel_of(Vec2 at, float angle, float opacity) {
        const auto byte = [](float value) { return static_cast<uint8_t>(to_int(value)); };
        return premultiplied({byte(at.x / 5), byte(at.y / 3 + 128 * abs(angle) / 7), byte(opacity * 255)});
    }

private:
    [[nodiscard]] virtual size_t count() const = 0;
    [[nodiscard]] virtual Pixel pixel(size_t index) const = 0;
};

[[nodiscard]] std::unique_ptr<Contender> virtual_objects(const UpdateScene& scene);
/// Null if the benchmarks were built without EnTT.
[[nodiscard]] std::unique_ptr<Contender> entt_groups(const UpdateScene& scene);

} // namespace pipit::bench
