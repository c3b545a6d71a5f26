#include <pipit/world/particles.hpp>

#include "kit/shared.hpp"

namespace pipit {

struct Particle {
    Vec2 at;
    Vec2 velocity;
    float angle;
    float spin;
    float age; ///< From 0 to 1.
    float ageing;
};

namespace {

/// The same for equal styles: it leaves out padding, and signs, since -0 equals 0.
uint32_t hash_of(const ParticleStyle& style) {
    constexpr size_t numbers = 17;
    static_assert(sizeof(ParticleStyle) == 4 * (numbers + 6), "a new field must be hashed");
    uint32_t words[numbers + 4];
    std::memcpy(words, &style, 4 * numbers); // up to the last of `size`'s keys
    std::memcpy(words + numbers, &style.color, 4 * sizeof(Color));
    uint64_t hash = static_cast<uint16_t>(style.layer);
    for (const uint32_t word : words) hash = (std::rotl(hash, 23) ^ (word << 1)) * 0x9e3779b97f4a7c15;
    return static_cast<uint32_t>(hash >> 32);
}

} // namespace

struct Particles::Cloud {
    ParticleStyle style;
    Buffer<Particle> particles; // oldest first
    uint32_t next = 0;          // in its bucket
};

void ParticleStyle::state(Archive& archive) {
    archive.parts(image, life, speed, angle, spread, radius, gravity, drag, spin, size, color, blend, layer);
    if (blend <= Blend::multiply) return;
    blend = Blend::normal;
    archive.fail();
}

Particles::Particles(World& world) : System(world) { reindex(); }

Particles::~Particles() = default;

uint32_t& Particles::bucket_of(const ParticleStyle& style) { return buckets_[hash_of(style) & (buckets_.size() - 1)]; }

void Particles::enter(uint32_t cloud) {
    clouds_[cloud].next = std::exchange(bucket_of(clouds_[cloud].style), cloud + 1);
}

void Particles::reindex() {
    buckets_.resize(std::bit_ceil(2 * clouds_.size() + 16));
    std::memset(buckets_.data(), 0, buckets_.size() * sizeof(uint32_t));
    for (auto cloud = static_cast<uint32_t>(clouds_.size()); cloud-- > 0;) enter(cloud);
}

/// The cloud with that style, or else the first empty one.
Particles::Cloud& Particles::cloud_for(const ParticleStyle& style) {
    for (uint32_t next = bucket_of(style); next != 0; next = clouds_[next - 1].next) {
        if (clouds_[next - 1].style == style) return clouds_[next - 1];
    }
    while (first_spare_ < clouds_.size() && !clouds_[first_spare_].particles.empty()) ++first_spare_;
    if (first_spare_ == clouds_.size()) {
        clouds_.emplace_back();
    } else {
        uint32_t* next = &bucket_of(clouds_[first_spare_].style);
        while (*next != first_spare_ + 1) next = &clouds_[*next - 1].next;
        *next = clouds_[first_spare_].next;
    }
    Cloud& spare = clouds_[first_spare_];
    spare.style = style;
    spare.particles.reserve(first_spare_ < 64 ? 256 : 16); // among very many styles, each has few
    enter(first_spare_);
    if (clouds_.size() > buckets_.size()) reindex();
    return spare;
}

void Particles::burst(const ParticleStyle& style, Vec2 at, int32_t count, float turn) {
    count = min(count, limit - count_);
    if (count <= 0) return;
    count_ += count;
    Random& random = world_.random;
    for (Particle& particle : std::span(cloud_for(style).particles.extend(count), count)) {
        const float angle = style.angle + turn + style.spread * (random.unit() - 0.5f);
        particle = {at,    direction(angle) * detail::pick(random, style.speed),
                    angle, detail::pick(random, style.spin),
                    0,     1 / clamp(detail::pick(random, style.life), 1e-3f, 1e4f)};
        if (style.radius == 0) continue;
        const Vec2 out = direction(tau * random.unit());
        particle.at += out * (style.radius * sqrt(random.unit()));
    }
}

void Particles::tick(Context& /*ctx*/, float dt) {
    last_dt_ = dt;
    count_ = 0;
    first_spare_ = 0;
    for (Cloud& cloud : clouds_) {
        if (cloud.particles.empty()) continue;
        const float kept = exp(-cloud.style.drag * dt);
        const Vec2 pull = cloud.style.gravity * dt;
        Particle* next = cloud.particles.begin();
        for (Particle particle : cloud.particles) {
            particle.velocity = particle.velocity * kept + pull;
            particle.at += particle.velocity * dt;
            particle.angle += particle.spin * dt;
            particle.age += particle.ageing * dt;
            *next = particle;
            next += particle.age < 1;
        }
        cloud.particles.resize(static_cast<size_t>(next - cloud.particles.begin()));
        count_ += static_cast<int32_t>(cloud.particles.size());
    }
}

void Particles::clear() {
    for (Cloud& cloud : clouds_) cloud.particles.clear();
    count_ = 0;
    first_spare_ = 0;
    last_dt_ = 0;
}

void Particles::state(Archive& archive) {
    auto clouds = static_cast<uint32_t>(clouds_.size());
    archive.parts(clouds);
    if (clouds < clouds_.size()) clouds_.resize(clouds);
    size_t total = 0;
    for (uint32_t i = 0; i < clouds && !archive.failed(); ++i) {
        Cloud& cloud = i < clouds_.size() ? clouds_[i] : clouds_.emplace_back();
        archive.parts(cloud.style);
        detail::unify_nans(cloud.particles.data(), cloud.particles.size() * sizeof(Particle) / sizeof(float));
        detail::archive_plain(archive, cloud.particles);
        total += cloud.particles.size();
    }
    if (archive.loading()) reindex();
    if (total > limit) return archive.fail();
    count_ = static_cast<int32_t>(total);
}

void Particles::list_drawings(Buffer<Drawing>& out) const {
    for (uint32_t i = 0; i < clouds_.size(); ++i) {
        if (!clouds_[i].particles.empty()) out.push_back({clouds_[i].style.layer, i});
    }
}

void Particles::draw_item(Canvas& canvas, uint32_t item, float between) const {
    const ParticleStyle& style = clouds_[item].style;
    const Vec2 picture = style.image ? canvas.assets().size(style.image) : Vec2{1, 1};
    const float reach = length(picture) / picture.x / 2;
    const Rect view = canvas.visible_area();
    canvas.set_blend(style.blend);
    for (const Particle& particle : clouds_[item].particles) {
        const float back = particle.age > 0 ? (1 - between) * last_dt_ : 0;
        const Vec2 at = particle.at - particle.velocity * back;
        const float age = particle.age - particle.ageing * back;
        const float size = style.size.at(age);
        if (!(size > 0) || !view.grown(size * reach).contains(at)) continue;
        const Color color = style.color.at(age);
        if (style.image) {
            canvas.draw(
                style.image,
                {.at = at, .angle = particle.angle - particle.spin * back, .scale = size / picture.x, .tint = color});
        } else {
            canvas.circle(at, size / 2, color);
        }
    }
}

void World::burst(const ParticleStyle& style, Vec2 at, int32_t count) { system<Particles>().burst(style, at, count); }

void Emitter::tick(Object self, float dt) {
    owed = clamp(owed + rate * dt, 0.0f, float{Particles::limit});
    const int32_t count = to_int(owed);
    if (count == 0) return;
    owed -= static_cast<float>(count);
    const Pose pose = self.world_pose();
    self.world().system<Particles>().burst(particles, pose.transform().point(offset), count, pose.angle);
}

} // namespace pipit
