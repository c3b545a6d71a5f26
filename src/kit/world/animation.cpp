#include <pipit/world/animation.hpp>

namespace pipit {
namespace {

/// The clip with the loop mode in it.
Clip played(const Animation& animation) {
    Clip clip = animation.clip;
    if (animation.loop == Loop::as_clip) return clip;
    const bool turns = clip.direction >= ClipDirection::ping_pong;
    const bool endless = animation.loop == Loop::repeat || animation.loop == Loop::ping_pong;
    clip.repeats = endless ? 0 : turns ? 2 : 1;
    if (animation.loop == Loop::ping_pong && !turns)
        clip.direction =
            clip.direction == ClipDirection::reverse ? ClipDirection::ping_pong_reverse : ClipDirection::ping_pong;
    return clip;
}

void show(Object self, Animation& animation, const Assets& assets) {
    const int32_t frame = animation.sheet.frame_at(assets, played(animation), animation.time);
    if (frame == animation.frame) return;
    animation.frame = frame;
    self.set_frame(animation.sheet.frame(assets, frame)).emit(animation.on_frame, frame);
}

} // namespace

void Animation::added(Object self) {
    const Assets* const assets = self.world().assets();
    if (!assets) return;
    if (tag) {
        clip = sheet.clip(*assets, tag.id);
        if (!clip) self.world().log().error("an animation names a clip that its sheet lacks: check the tag's spelling");
    } else if (!clip) {
        clip = sheet.all(*assets);
    }
    frame = -1;
    show(self, *this, *assets);
}

void Animation::tick(Object self, float dt) {
    if (finished) return;
    const Assets& assets = *self.world().assets();
    const Clip playing = played(*this);
    const float duration = sheet.duration(assets, playing);
    if (!(duration > 0)) return;
    constexpr float slack = 1e-4f; // a time summed from ticks may fall just short
    const float rounds_before = floor((time + slack) / duration);
    time += max(0.0f, speed * dt);
    const float rounds = floor((time + slack) / duration);
    // The first round of a ping-pong differs from the rest, so the time is wound back no further than the second.
    if (playing.repeats == 0 && rounds > 1) time -= (rounds - 1) * duration;
    show(self, *this, assets);
    if (rounds == rounds_before && (rounds < 1 || playing.repeats == 0)) return;
    finished = playing.repeats != 0;
    self.emit(done);
    if (loop == Loop::once_and_destroy) self.destroy();
}

Object Object::play(const Animation& animation) const {
    Animation* const now = find<Animation>();
    const Assets* const assets = world().assets();
    if (!now || !assets || now->sheet != animation.sheet || now->tag != animation.tag || now->loop != animation.loop ||
        (!animation.tag && now->clip != (animation.clip ? animation.clip : animation.sheet.all(*assets))))
        return add(animation);
    now->speed = animation.speed;
    return *this;
}

} // namespace pipit
