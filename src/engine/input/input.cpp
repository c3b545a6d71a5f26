#include "engine/input/input.hpp"

#include <algorithm>

#include <pipit/base/utf8.hpp>

#include "base/optional_parts.hpp"

namespace pipit::engine {
namespace {

using abi::EventKind;

constexpr uint32_t mouse_finger = UINT32_MAX;

bool is_touch(const abi::Event& event) { return event.kind <= EventKind::touch_cancel; }

int16_t to_tilt(float g) { return static_cast<int16_t>(clamp(round_to_int(g * 32767), -32767, 32767)); }

void set_bit(uint8_t& bits, uint8_t bit, bool on) { bits = on ? bits | bit : bits & ~bit; }

} // namespace

Input::Input(const formats::Settings& settings, const Layout& layout)
    : settings_(settings),
      layout_(layout),
      gestures_(settings.tick_rate),
      controls_{PlayerControls(settings.actions), PlayerControls(settings.actions), PlayerControls(settings.actions),
                PlayerControls(settings.actions)} {
    waiting_.reserve(32);
}

void Input::event(const abi::Event& event) {
    switch (event.kind) {
        case EventKind::focus:
            if (std::exchange(focused_, event.on != 0) && !focused_) {
                let_go();
                if (settings_.pause_on_focus_loss) set_paused(true);
            }
            return;
        case EventKind::suspend: // A suspended game has lost the focus too.
            suspended_ = true;
            let_go();
            gestures_.forget();
            if (settings_.pause_on_focus_loss) set_paused(true);
            return;
        case EventKind::resume: resumed_ = std::exchange(suspended_, false) || resumed_; return;
        case EventKind::players_music: return set_bit(frame_.local.sound, abi::players_music_plays, event.on);
        case EventKind::interruption: return set_bit(frame_.local.sound, abi::sound_interrupted, event.on);
        case EventKind::keyboard: keyboard_pixels_ = event.value > 0 ? event.value : 0; return;
        case EventKind::tune:
            if (with_replays && event.id < abi::max_tuned) frame_.local.tuned[event.id] = {event.code, event.value};
            return;
        case EventKind::text:
            if (!suspended_) submit(event);
            return;
        default:
            if (event.kind > EventKind::tilt || (suspended_ && event.kind != EventKind::pad)) return;
    }

    // Positions are mapped now, since the layout may change while the event waits.
    abi::Event mapped = event;
    if (is_touch(event) || event.kind == EventKind::mouse_move) mapped.position = layout_.to_canvas(event.position);
    submit(mapped);

    abi::Event touch{.id = mouse_finger, .code = static_cast<uint32_t>(Tool::mouse)};
    if (event.kind == EventKind::mouse_move) {
        pointer_ = mapped.position;
        touch.kind = EventKind::touch_move;
    } else if (event.kind == EventKind::mouse_button && event.code == static_cast<uint32_t>(MouseButton::left)) {
        touch.kind = event.on ? EventKind::touch_down : EventKind::touch_up;
    } else {
        return;
    }
    touch.position = pointer_;
    submit(touch);
}

void Input::set_layout(const Layout& layout) {
    if (layout.screen.turns != layout_.screen.turns) {
        cancel_touches();
        if (settings_.pause_on_turn) set_paused(true);
    }
    layout_ = layout;
}

void Input::set_paused(bool paused) {
    if (paused && !paused_) cancel_touches();
    paused_ = paused;
}

const abi::InputFrame& Input::take() {
    size_t applied = 0;
    while (applied < waiting_.size() && apply(waiting_[applied])) ++applied;
    waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<ptrdiff_t>(applied));

    uint32_t pressed = 0;
    for (uint32_t i = 0; i < abi::max_players; ++i) {
        pressed |= controls_[i].pressed_buttons();
        controls_[i].take(frame_.players[i]);
        frame_.players[i].pad_connected = pads_[i].has_value();
    }
    const bool buttons_pause = !std::exchange(buttons_kept_, false) && settings_.pause_on_button;
    if (buttons_pause && (pressed & (bit(Button::back) | bit(Button::menu))) != 0) set_paused(!paused_);

    abi::Local& local = frame_.local;
    layout_.describe(local);
    local.paused = paused_;
    local.focused = focused_;
    local.resumed = std::exchange(resumed_, false);

    abi::PlayerInput& player = frame_.players[0];
    touches_.take(player);
    gestures_.find(player, local.units_per_mm);
    player.mouse = mouse_;
    player.wheel = std::exchange(wheel_, {});
    player.tilt[0] = to_tilt(tilt_.x);
    player.tilt[1] = to_tilt(tilt_.y);
    std::ranges::copy(typed_, player.typed);
    std::ranges::fill(typed_, 0);
    player.typed_size = std::exchange(typed_size_, 0);
    const float keyboard_top = layout_.to_canvas({0, static_cast<float>(layout_.screen.height) - keyboard_pixels_}).y;
    player.keyboard_height =
        keyboard_pixels_ > 0 ? clamp(local.canvas_size.y - keyboard_top, 0.0f, local.canvas_size.y) : 0;
    return frame_;
}

void Input::held_state(Archive& archive) {
    bool away = suspended_ || resumed_;
    archive.parts(away, touches_, controls_, pointer_, mouse_, wheel_, tilt_, typed_, typed_size_);
    if (!archive.loading()) return;
    resumed_ = away;
    typed_size_ = min<uint8_t>(typed_size_, abi::max_typed);
    let_go();
}

void Input::submit(const abi::Event& event) {
    if (waiting_.size() >= max_waiting) {
        let_go();
        waiting_.clear();
    }
    if (!waiting_.empty() || !apply(event)) waiting_.push_back(event);
}

bool Input::apply(const abi::Event& event) {
    if (is_touch(event)) return touches_.apply(event);
    switch (event.kind) {
        case EventKind::mouse_move: mouse_ = event.position; return true;
        case EventKind::text: return type(event.code);
        case EventKind::tilt: tilt_ = event.position; return true;
        case EventKind::wheel:
            wheel_ += {quantised(event.position.x, 64), quantised(event.position.y, 64)};
            return true;
        case EventKind::pad:
        case EventKind::pad_button:
        case EventKind::pad_axis: return apply_to_pad(event);
        default: return controls_[0].apply(event);
    }
}

bool Input::apply_to_pad(const abi::Event& event) {
    const bool unplugged = event.kind == EventKind::pad && !event.on;
    // A gamepad goes to the first player without one, when it is plugged in or, if all were taken, next used.
    auto* pad = std::find(std::begin(pads_), std::end(pads_), event.id);
    if (pad == std::end(pads_) && !unplugged) pad = std::find(std::begin(pads_), std::end(pads_), std::nullopt);
    if (pad == std::end(pads_)) return true;
    *pad = event.id;
    if (event.kind == EventKind::pad && event.on) return true;

    if (!controls_[pad - pads_].apply(event)) return false;
    if (unplugged) pad->reset();
    return true;
}

bool Input::type(uint32_t character) {
    const bool control = is_control(character) && character != '\b' && character != '\n';
    if (control || !is_character(character)) return true;
    const Utf8 letter(character);
    if (typed_size_ + letter.size > abi::max_typed) return false;
    std::copy_n(letter.bytes, letter.size, typed_ + typed_size_);
    typed_size_ += letter.size;
    return true;
}

void Input::cancel_touches() {
    std::erase_if(waiting_, is_touch);
    touches_.interrupt();
}

void Input::let_go() {
    // No platform reports the releases that happen while the game is away.
    std::erase_if(waiting_, [](const abi::Event& event) { return event.kind != EventKind::pad; });
    touches_.interrupt();
    for (PlayerControls& controls : controls_) controls.interrupt();
}

} // namespace pipit::engine
