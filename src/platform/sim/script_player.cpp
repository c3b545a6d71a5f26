#include "platform/sim/script_player.hpp"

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

const Step* ScriptPlayer::due(int64_t now) {
    if (steps_.empty()) return nullptr;
    if (steps_.front().tick > clock_) {
        if (now < wake_time()) return nullptr;
        clock_ = steps_.front().tick;
        waiting_since_ = now;
    }
    return &steps_.front();
}

void ScriptPlayer::take(int64_t now) {
    const StepKind kind = steps_.front().kind;
    steps_ = steps_.subspan(1);
    if (kind == StepKind::suspend) waiting_since_ = now;
    if (kind == StepKind::resume || kind == StepKind::kill) waiting_since_.reset();
}

int64_t ScriptPlayer::wake_time() const {
    if (steps_.empty() || !waiting_since_) return abi::EngineStatus::never;
    return *waiting_since_ + time_of(max(steps_.front().tick, clock_) - clock_);
}

int64_t ScriptPlayer::time_of(uint64_t ticks) const {
    return static_cast<int64_t>(min(ticks, uint64_t{longest_wait_} * tick_rate_) * 1'000'000'000 / tick_rate_);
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
