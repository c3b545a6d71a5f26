#include <pipit/world/world.hpp>

namespace pipit {
namespace {

/// The middle of a view that is `size` long, moved to lie within a span, or the span's middle if it cannot.
float keep_within(float middle, float size, float low, float length) {
    if (!(length > 0)) return middle;
    return size < length ? clamp(middle, low + size / 2, low + length - size / 2) : low + length / 2;
}

float beyond(float gap, float slack) { return gap - clamp(gap, -slack, slack); }

} // namespace

void Camera::jump_to(Vec2 point) {
    position = point;
    keep_in_bounds();
    previous_ = shot();
}

void Camera::shake(float distance, float seconds) {
    if (!(distance > shake_ && seconds > 0 && is_finite(distance))) return;
    shake_ = distance;
    calming_ = distance / seconds;
}

void Camera::set_parallax(int32_t layer, Vec2 factor) {
    std::erase_if(parallax_, [layer](const Parallax& each) { return each.layer == layer; });
    parallax_.push_back({layer, factor});
}

Vec2 Camera::parallax(int32_t layer) const {
    for (const Parallax& each : parallax_) {
        if (each.layer == layer) return each.factor;
    }
    return {1, 1};
}

Transform Camera::transform(Vec2 factor, float between) const {
    Shot now = shot();
    if (between < 1) {
        now = {lerp(previous_.position, position, between), lerp(previous_.jolt, jolt_, between),
               lerp(previous_.zoom, zoom, between), lerp(previous_.angle, angle, between)};
    }
    // Every layer lines up while the camera is where it starts.
    const Vec2 middle = screen_size_ / 2;
    const Vec2 seen = middle + (now.position - middle) * factor;
    return Pose{middle + now.jolt * factor, -now.angle, {now.zoom, now.zoom}}.transform() *
           Transform::translation(-seen);
}

Rect Camera::view() const { return box_around({0, 0, screen_size_.x, screen_size_.y}, transform().inverse()); }

void Camera::begin_tick(Vec2 screen_size) {
    if (position == screen_size_ / 2) position = screen_size / 2; // unmoved, so it keeps the origin in the corner
    screen_size_ = screen_size;
    previous_ = shot();
}

void Camera::keep_in_bounds() {
    const Rect seen = box_around(Rect::around({}, screen_size_ / zoom), Pose{.angle = angle}.transform());
    position = {keep_within(position.x, seen.width, bounds.x, bounds.width),
                keep_within(position.y, seen.height, bounds.y, bounds.height)};
}

void Camera::tick(World& world, float dt) {
    if (const Object target = world[target_]) {
        const Vec2 gap = target.world_position() + following_.offset - position;
        const Vec2 needed{beyond(gap.x, following_.dead_zone.x / 2), beyond(gap.y, following_.dead_zone.y / 2)};
        if (is_finite(needed.x + needed.y))
            position += needed * (following_.lag > 0 ? 1 - exp(-dt / following_.lag) : 1);
    }
    keep_in_bounds();
    jolt_ = shake_ > 0 ? Vec2{world.random.real(-shake_, shake_), world.random.real(-shake_, shake_)} : Vec2{};
    shake_ = max(0.0f, shake_ - calming_ * dt);
}

void Camera::state(Archive& archive) {
    archive.parts(position, zoom, angle, bounds, screen_size_, target_, following_.lag, following_.dead_zone,
                  following_.offset, shake_, calming_, jolt_, parallax_);
    if (archive.loading()) previous_ = shot();
}

} // namespace pipit
