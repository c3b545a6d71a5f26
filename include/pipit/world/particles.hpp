#pragma once

// Sparks and smoke. Particles are only seen: they are not objects, and nothing hits them. See docs/particles.md.

#include <pipit/curve.hpp>
#include <pipit/world/pool.hpp>

namespace pipit {

/// How particles start, move and look.
struct ParticleStyle {
    Image image; ///< With none, they are discs.
    Between life{0.3f, 0.6f};
    Between speed{40, 120};
    float angle = 0;    ///< The way that they go.
    float spread = tau; ///< The width of the fan about it.
    float radius = 0;   ///< Of the disc in which they start.
    Vec2 gravity;
    float drag = 0; ///< With 1, they lose about two thirds of their speed each second.
    Between spin = 0;
    Curve<float> size{4, 0}; ///< Their width, in units.
    Curve<Color> color = colors::white;
    Blend blend = Blend::normal;
    int16_t layer = 0; ///< They cover its objects.

    constexpr bool operator==(const ParticleStyle&) const = default;
    void state(Archive& archive);
};

/// Moves and draws a world's particles.
class Particles final : public System {
public:
    static constexpr char name[] = "pipit.Particles";
    static constexpr bool needs_previous_poses = false;
    /// While there are this many, no more are made.
    static constexpr int32_t limit = 100000;

    explicit Particles(World& world);
    ~Particles() override;

    /// Makes particles at a world point, with their fan turned by `turn`.
    void burst(const ParticleStyle& style, Vec2 at, int32_t count, float turn = 0);
    /// How many are alive, in all styles. It is at most `limit`.
    [[nodiscard]] int32_t count() const { return count_; }

    void tick(Context& ctx, float dt) override;
    void rest() override { last_dt_ = 0; }
    void clear() override;
    void state(Archive& archive) override;
    void list_drawings(Buffer<Drawing>& out) const override;
    void draw_item(Canvas& canvas, uint32_t item, float between) const override;

private:
    struct Cloud;

    Cloud& cloud_for(const ParticleStyle& style);
    [[nodiscard]] uint32_t& bucket_of(const ParticleStyle& style);
    void enter(uint32_t cloud);
    void reindex();

    std::vector<Cloud> clouds_; // one for each style in use
    int32_t count_ = 0;
    float last_dt_ = 0;

    // Neither is state.
    Buffer<uint32_t> buckets_; // by a style's hash: lists of clouds, as indices plus one
    uint32_t first_spare_ = 0; // no earlier cloud is empty
};

/// Gives off particles all the time, from where its object is and the way that it is turned.
struct Emitter {
    using Needs = Particles;
    static constexpr char name[] = "pipit.Emitter";
    ParticleStyle particles;
    float rate = 30; ///< Particles a second.
    Vec2 offset;     ///< Within the object.
    float owed = 0;

    void tick(Object self, float dt);
    void state(Archive& archive) { archive(particles, rate, offset, owed); }
};

/// Throws out particles when its object is destroyed.
struct BurstOnDeath {
    using Needs = Particles;
    static constexpr char name[] = "pipit.BurstOnDeath";
    ParticleStyle particles;
    int32_t count = 20;

    void death(Object self) const { self.world().burst(particles, self.world_position(), count); }
    void state(Archive& archive) { archive(particles, count); }
};

} // namespace pipit
