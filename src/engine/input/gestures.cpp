#include "engine/input/gestures.hpp"

#include <algorithm>

namespace pipit::engine {

void Gestures::find(abi::PlayerInput& player, float units_per_mm) {
    ++tick_;
    mm_ = units_per_mm;
    const std::span<const Touch> touches(player.touches, player.touch_count);
    bool dragging = false;
    for (size_t i = 0; i < touches.size(); ++i) {
        if (touches[i].phase == TouchPhase::began) tracks_[i] = {.began = tick_, .joined_drag = dragging};
        follow(touches[i], tracks_[i]);
        dragging = dragging || (tracks_[i].strayed && touches[i].down());
    }
    pinch(touches);

    size_t kept = 0;
    for (size_t i = 0; i < touches.size(); ++i) {
        if (touches[i].down()) tracks_[kept++] = tracks_[i];
    }

    const uint32_t count = min(found_count_, abi::max_gestures);
    player.gesture_count = static_cast<uint8_t>(count);
    for (uint32_t i = 0; i < abi::max_gestures; ++i) player.gestures[i] = i < count ? found_[i] : Gesture{};
    found_count_ -= count;
    for (uint32_t i = 0; i < found_count_; ++i) found_[i] = found_[i + count];
}

void Gestures::follow(const Touch& touch, Track& track) {
    const Vec2 travel = touch.position - touch.start;
    track.strayed = track.strayed || length(travel) > slop_mm * mm_;
    if (track.spent || touch.phase == TouchPhase::cancelled) return;

    const bool brief = within(tick_ - track.began, long_press_ms);
    if (!brief && !track.strayed) {
        track.spent = true;
        report({GestureKind::long_press, touch.position});
    } else if (touch.phase == TouchPhase::ended && !track.strayed) {
        tap(touch, track);
    } else if (touch.phase == TouchPhase::ended && brief && length(travel) >= swipe_mm * mm_) {
        report({GestureKind::swipe, touch.start, travel});
    }
}

void Gestures::tap(const Touch& touch, const Track& track) {
    report({GestureKind::tap, touch.position});
    // Two fingers that were down together are not a double tap.
    if (last_tap_ && track.began >= last_tap_->tick && within(track.began - last_tap_->tick, double_tap_ms) &&
        distance(last_tap_->position, touch.position) <= double_tap_mm * mm_) {
        report({GestureKind::double_tap, touch.position});
        last_tap_.reset();
    } else {
        last_tap_ = Tap{tick_, touch.position};
    }
}

void Gestures::pinch(std::span<const Touch> touches) {
    if (touches.size() != 2 || touches[0].phase == TouchPhase::cancelled || touches[1].phase == TouchPhase::cancelled) {
        return pair_.reset();
    }
    const Touch& first = touches[0];
    const Touch& second = touches[1];
    const Pair now{
        {first.id, second.id}, (first.position + second.position) / 2, second.position - first.position, true};
    if (!pair_ || pair_->ids[0] != first.id || pair_->ids[1] != second.id) {
        pair_ = now;
        pair_->pinching = false;
        return;
    }

    // Until it starts, the pair keeps its first pose, so the first report includes the slop.
    const Vec2 shift = now.middle - pair_->middle;
    const float slop = pair_->pinching ? 0 : slop_mm * mm_;
    if (length(shift) <= slop && distance(pair_->span, now.span) <= slop) return;
    if (pair_->span != Vec2{} && now.span != Vec2{}) {
        report({GestureKind::pinch, now.middle, shift, length(now.span) / length(pair_->span),
                atan2(cross(pair_->span, now.span), dot(pair_->span, now.span))});
    }
    pair_ = now;
    // One thumb may tap while the other steers.
    for (Track& track : std::span(tracks_, 2)) track.spent = track.spent || track.strayed || !track.joined_drag;
}

void Gestures::report(const Gesture& gesture) {
    if (found_count_ < std::size(found_)) found_[found_count_++] = gesture;
}

} // namespace pipit::engine
