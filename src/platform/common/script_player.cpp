#include "platform/common/script_player.hpp"

namespace pipit::platform {
namespace {

float to_pixels(Coordinate at, int32_t first, int32_t last, float pixels_per_unit) {
    return static_cast<float>(first) +
           (at.percent ? at.value * static_cast<float>(last - first) / 100 : at.value * pixels_per_unit);
}

abi::EventKind event_kind(StepKind kind) {
    // The two lists start alike.
    static_assert(static_cast<int>(StepKind::tilt) == static_cast<int>(abi::EventKind::tilt));
    switch (kind) {
        case StepKind::focus: return abi::EventKind::focus;
        case StepKind::suspend: return abi::EventKind::suspend;
        case StepKind::resume: return abi::EventKind::resume;
        case StepKind::lose_context: return abi::EventKind::context_lost;
        case StepKind::renderer: return abi::EventKind::renderer;
        case StepKind::players_music: return abi::EventKind::players_music;
        case StepKind::call: return abi::EventKind::interruption;
        case StepKind::type: return abi::EventKind::text;
        default: return kind <= StepKind::tilt ? static_cast<abi::EventKind>(kind) : abi::EventKind::quit;
    }
}

} // namespace

const Step* ScriptPlayer::take(uint64_t ticks, int64_t now) {
    if (done()) return nullptr;
    if (next_tick() > ticks) {
        if (now < wake_time(ticks)) return nullptr;
        skipped_ += next_tick() - ticks;
        waiting_since_ = now;
    }
    const Step& step = steps_.front();
    steps_ = steps_.subspan(1);
    if (step.kind == StepKind::suspend) waiting_since_ = now;
    if (step.kind == StepKind::resume) waiting_since_.reset();
    return &step;
}

uint64_t ScriptPlayer::next_tick() const { return done() ? UINT64_MAX : max(steps_.front().tick, skipped_) - skipped_; }

int64_t ScriptPlayer::wake_time(uint64_t ticks) const {
    if (done() || !waiting_since_) return abi::EngineStatus::never;
    // No game can tell a longer wait from this one, and the clock cannot overflow.
    const uint64_t day = uint64_t{86'400} * tick_rate_;
    const uint64_t wait = min(max(next_tick(), ticks) - ticks, day);
    return *waiting_since_ + static_cast<int64_t>(wait * 1'000'000'000 / tick_rate_);
}

abi::Event ScriptPlayer::event_for(const Step& step, const abi::EngineStatus& status, Tool tool) {
    abi::Event event{.kind = event_kind(step.kind),
                     .id = step.id,
                     .code = step.code,
                     .on = step.on,
                     .position = {step.x.value, step.y.value},
                     .value = step.value};
    const PixelRect& view = status.view;
    const Vec2 pixel{to_pixels(step.x, view.left, view.right, status.pixels_per_unit),
                     to_pixels(step.y, view.top, view.bottom, status.pixels_per_unit)};
    switch (step.kind) {
        case StepKind::touch_down: event.code = static_cast<uint32_t>(tool); [[fallthrough]];
        case StepKind::touch_move: event.position = position_of(step.id) = pixel; break;
        case StepKind::touch_up:
            event.position = position_of(step.id);
            std::erase_if(fingers_, [&step](const Finger& finger) { return finger.id == step.id; });
            break;
        case StepKind::mouse_move: event.position = pixel; break;
        default: break;
    }
    return event;
}

Vec2& ScriptPlayer::position_of(uint32_t finger) {
    for (Finger& known : fingers_) {
        if (known.id == finger) return known.position;
    }
    return fingers_.emplace_back(Finger{finger, {}}).position;
}

} // namespace pipit::platform
