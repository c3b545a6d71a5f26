#include <pipit/3d/particles.hpp>

#include <pipit/canvas.hpp>

#include "kit/3d/patches.hpp"
#include "kit/shared.hpp"

namespace pipit {
namespace {

/// Evenly over the part of a sphere about -Z where the cosine of the angle from it is at least `least_cosine`.
Vec3 random_way(Random& random, float least_cosine) {
    const float cosine = random.real(least_cosine, 1);
    const Vec2 across = direction(random.real(0, tau)) * sqrt(max(1 - cosine * cosine, 0.0f));
    return {across.x, across.y, -cosine};
}

} // namespace

Particles3::Particles3(const ParticleStyle3& look, int32_t limit) : style(look), limit_(max(limit, 0)) {
    particles_.reserve(static_cast<size_t>(limit_));
}

void Particles3::burst(Random& random, Vec3 at, int32_t count, Vec3 velocity) {
    const Quat aim = Quat::facing(style.direction);
    const float least_cosine = cos(min(style.spread, tau) / 2);
    for (count = min(count, limit_ - this->count()); count > 0; --count) {
        const Vec3 offset = random_way(random, -1);
        const float depth = style.radius > 0 ? style.radius * pow(random.unit(), 1.0f / 3) : 0;
        const Vec3 way = aim.rotate(random_way(random, least_cosine));
        particles_.push_back({at + offset * depth, velocity + way * detail::pick(random, style.speed), 0,
                              max(detail::pick(random, style.life), 1e-3f), detail::pick(random, style.spin)});
    }
}

void Particles3::tick(float dt) {
    last_dt_ = dt;
    const float kept = exp(-style.drag * dt);
    size_t alive = 0;
    for (Particle particle : particles_) {
        particle.age += dt / particle.life;
        particle.velocity = (particle.velocity + style.gravity * dt) * kept;
        particle.position += particle.velocity * dt;
        if (particle.age < 1) particles_[alive++] = particle;
    }
    particles_.resize(alive);
}

void Particles3::draw(Scene3& scene) const {
    const Material material{
        .texture = style.image, .coverage = style.coverage, .wrap = TextureWrap::clamp, .lit = false};
    const Vec3 right = scene.camera().turn.rotate({0.5f, 0, 0});
    const Vec3 up = scene.camera().turn.rotate({0, 0.5f, 0});
    const float back = last_dt_ * (1 - scene.canvas().interpolation());
    for (const Particle& particle : particles_) {
        const float size = style.size.at(particle.age);
        const Color color = style.color.at(particle.age);
        const SinCos turn = particle.spin == 0 ? SinCos{} : sin_cos(particle.spin * particle.age * particle.life);
        const detail::Patch patch{particle.position - particle.velocity * back,
                                  (right * turn.cos - up * turn.sin) * size, (up * turn.cos + right * turn.sin) * size};
        if (style.image) {
            detail::draw_rectangle(scene, material, patch, {0, 0, 1, 1}, color);
        } else {
            detail::draw_soft_disc(scene, material, patch, color, 0.5f);
        }
    }
}

} // namespace pipit
