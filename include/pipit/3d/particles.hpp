#pragma once

#include <pipit/3d/scene.hpp>
#include <pipit/base/random.hpp>
#include <pipit/curve.hpp>

namespace pipit {

/// How particles in space start, move and look.
struct ParticleStyle3 {
    Image image{}; ///< With none, they are soft discs.
    Between life{0.5f, 1};
    Between speed{1, 3};
    Vec3 direction{0, 1, 0};
    float spread = tau; ///< The width of the cone about `direction`.
    float radius = 0;   ///< Of the ball in which they start.
    Vec3 gravity{};
    float drag = 0; ///< With 1, they lose about two thirds of their speed each second.
    Between spin = 0;
    Curve<float> size{0.3f, 0}; ///< Their width.
    Curve<Color> color = colors::white;
    Coverage coverage = Coverage::add;
};

/// Sparks or smoke of one style. List it in `state`, which keeps the particles but not the style.
class Particles3 {
public:
    ParticleStyle3 style;

    /// It takes room for `limit` particles at once. While there are so many, no more are made.
    explicit Particles3(const ParticleStyle3& look = {}, int32_t limit = 1000);

    /// Makes particles at a point, with `velocity` added to their own.
    void burst(Random& random, Vec3 at, int32_t count, Vec3 velocity = {});
    /// Moves them, and ends those whose life is over. Give it 0 while the game is paused.
    void tick(float dt);
    /// Draws those in view, where they are between the last two ticks.
    void draw(Scene3& scene) const;
    void clear() { particles_.clear(); }
    /// How many are alive. It is at most the limit.
    [[nodiscard]] int32_t count() const { return static_cast<int32_t>(particles_.size()); }

    void state(Archive& archive) { archive.parts(particles_, last_dt_); }

private:
    struct Particle {
        Vec3 position;
        Vec3 velocity;
        float age = 0; ///< From 0 to 1.
        float life = 1;
        float spin = 0;
        void state(Archive& archive) { archive.parts(position, velocity, age, life, spin); }
    };

    std::vector<Particle> particles_;
    int32_t limit_;
    float last_dt_ = 0;
};

} // namespace pipit
