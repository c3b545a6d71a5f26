// Built for this very CPU, with the curve inline. Unlike Pipit, neither keeps the last poses for interpolation.

#include "world/update_scene.hpp"

#if __has_include(<entt/entity/registry.hpp>)
#include <entt/entity/registry.hpp>
#endif

namespace pipit::bench {
namespace {

constexpr float dt = UpdateScene::dt;

/// A yo-yo for ever, eased in and out by a quadratic.
struct Fade {
    float phase;
    float rate;
    float from = 1;
    float to = UpdateScene::faded;

    float step() {
        phase += rate * dt;
        phase -= phase >= 2 ? 2.0f : 0.0f;
        const float t = 1 - abs(1 - phase);
        const float near = min(t, 1 - t);
        return lerp(from, to, t < 0.5f ? 2 * near * near : 1 - 2 * near * near);
    }
};

/// Virtual objects are twice as fast with a test for each wall as with `hits_a_wall`.
void rebound_along(float& at, float& velocity, float wall) {
    if (at < UpdateScene::radius) [[unlikely]] {
        at = UpdateScene::radius;
        velocity = abs(velocity);
    } else if (at > wall - UpdateScene::radius) [[unlikely]] {
        at = wall - UpdateScene::radius;
        velocity = -abs(velocity);
    }
}

class Sprite {
public:
    explicit Sprite(const Mover& mover) : at(mover.at), velocity(mover.velocity), spin(mover.spin) {}
    virtual ~Sprite() = default;

    virtual void update(Vec2 walls) {
        at += velocity * dt;
        angle += spin * dt;
        rebound_along(at.x, velocity.x, walls.x);
        rebound_along(at.y, velocity.y, walls.y);
    }

    Vec2 at;
    Vec2 velocity;
    float angle = 0;
    float spin;
    float opacity = 1;
    // The rest of what a world's object has.
    Vec2 scale{1, 1};
    Rect bounds;
    Color tint;
    uint32_t image = 0;
    int32_t layer = 0;
};

class FadingSprite final : public Sprite {
public:
    explicit FadingSprite(const Mover& mover) : Sprite(mover), fade_{0, 1 / mover.fade_seconds} {}

    void update(Vec2 walls) override {
        Sprite::update(walls);
        opacity = fade_.step();
    }

private:
    Fade fade_;
};

/// They are allocated in the order in which they are updated, which is their best case.
class VirtualObjects : public Updater {
public:
    explicit VirtualObjects(const UpdateScene& scene) : Updater("virtual objects"), walls_(scene.size) {
        for (const Mover& mover : scene.movers) {
            sprites_.push_back(mover.fade_seconds > 0 ? std::make_unique<FadingSprite>(mover)
                                                      : std::make_unique<Sprite>(mover));
        }
    }

    void run(uint32_t /*frame*/) override {
        for (const auto& sprite : sprites_) sprite->update(walls_);
    }

private:
    [[nodiscard]] size_t count() const override { return sprites_.size(); }
    [[nodiscard]] Pixel pixel(size_t i) const override {
        return pixel_of(sprites_[i]->at, sprites_[i]->angle, sprites_[i]->opacity);
    }

    Vec2 walls_;
    std::vector<std::unique_ptr<Sprite>> sprites_;
};

#ifdef ENTT_VERSION
/// Each system has a group that owns all of its components, so it walks packed arrays.
class EnttGroups : public Updater {
public:
    explicit EnttGroups(const UpdateScene& scene) : Updater("EnTT"), walls_(scene.size) {
        for (const Mover& mover : scene.movers) {
            const entt::entity entity = entities_.emplace_back(registry_.create());
            registry_.emplace<Place>(entity, mover.at, 0.0f);
            registry_.emplace<Motion>(entity, mover.velocity, mover.spin);
            registry_.emplace<Opacity>(entity, 1.0f);
            if (mover.fade_seconds > 0) registry_.emplace<Fade>(entity, 0.0f, 1 / mover.fade_seconds);
        }
    }

    void run(uint32_t /*frame*/) override {
        registry_.group<Place, Motion>().each([walls = walls_](Place& place, Motion& motion) {
            place.at += motion.velocity * dt;
            place.angle += motion.spin * dt;
            if (hits_a_wall(place.at, walls)) [[unlikely]]
                rebound(place.at, motion.velocity, walls);
        });
        registry_.group<Fade, Opacity>().each([](Fade& fade, Opacity& opacity) { opacity.amount = fade.step(); });
    }

private:
    struct Place {
        Vec2 at;
        float angle;
    };
    struct Motion {
        Vec2 velocity;
        float spin;
    };
    struct Opacity {
        float amount;
    };

    [[nodiscard]] size_t count() const override { return entities_.size(); }
    [[nodiscard]] Pixel pixel(size_t i) const override {
        const auto& [place, opacity] = registry_.get<Place, Opacity>(entities_[i]);
        return pixel_of(place.at, place.angle, opacity.amount);
    }

    Vec2 walls_;
    entt::registry registry_;
    std::vector<entt::entity> entities_;
};
#endif

} // namespace

std::unique_ptr<Contender> virtual_objects(const UpdateScene& scene) { return std::make_unique<VirtualObjects>(scene); }

std::unique_ptr<Contender> entt_groups([[maybe_unused]] const UpdateScene& scene) {
#ifdef ENTT_VERSION
    return std::make_unique<EnttGroups>(scene);
#else
    return nullptr;
#endif
}

} // namespace pipit::bench
