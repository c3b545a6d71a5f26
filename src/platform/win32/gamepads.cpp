#include "platform/win32/gamepads.hpp"

#include <algorithm>
#include <array>

namespace pipit::platform::win32 {
namespace {

using abi::EventKind;

/// Asking an empty place is slow, so they are asked in turn, with this many nanoseconds between.
constexpr int64_t search_interval = 250'000'000;

/// In the order of `PadButton`.
constexpr WORD buttons[] = {XINPUT_GAMEPAD_A,
                            XINPUT_GAMEPAD_B,
                            XINPUT_GAMEPAD_X,
                            XINPUT_GAMEPAD_Y,
                            XINPUT_GAMEPAD_BACK,
                            XINPUT_GAMEPAD_START,
                            XINPUT_GAMEPAD_LEFT_THUMB,
                            XINPUT_GAMEPAD_RIGHT_THUMB,
                            XINPUT_GAMEPAD_LEFT_SHOULDER,
                            XINPUT_GAMEPAD_RIGHT_SHOULDER,
                            XINPUT_GAMEPAD_DPAD_UP,
                            XINPUT_GAMEPAD_DPAD_DOWN,
                            XINPUT_GAMEPAD_DPAD_LEFT,
                            XINPUT_GAMEPAD_DPAD_RIGHT};

/// In the order of `PadAxis`. XInput has Y up.
std::array<float, 6> axes_of(const XINPUT_GAMEPAD& pad) {
    const auto stick = [](int value) { return clamp(static_cast<float>(value) / 32767, -1.0f, 1.0f); };
    const auto trigger = [](int value) { return static_cast<float>(value) / 255; };
    return {stick(pad.sThumbLX),  stick(-pad.sThumbLY),      stick(pad.sThumbRX),
            stick(-pad.sThumbRY), trigger(pad.bLeftTrigger), trigger(pad.bRightTrigger)};
}

void set_motors(uint32_t id, float heavy, float light) {
    XINPUT_VIBRATION speeds{static_cast<WORD>(heavy * 0xffff), static_cast<WORD>(light * 0xffff)};
    XInputSetState(id, &speeds);
}

} // namespace

void Gamepads::poll(Session& session, int64_t now, bool focused) {
    const bool first = !last_search_;
    const bool search = first || now - *last_search_ >= search_interval;
    if (search) {
        last_search_ = now;
        searched_ = (searched_ + 1) % XUSER_MAX_COUNT;
    }
    for (uint32_t id = 0; id < XUSER_MAX_COUNT; ++id) {
        Pad& pad = pads_[id];
        if (!pad.connected && !first && !(search && id == searched_)) continue;
        XINPUT_STATE state{};
        const bool connected = XInputGetState(id, &state) == ERROR_SUCCESS;
        if (connected != pad.connected) {
            pad = {.connected = connected};
            session.send({.kind = EventKind::pad, .id = id, .on = connected});
        }
        if (!connected) continue;
        if (!focused) state.Gamepad = {};
        report(session, id, std::exchange(pad.state, state.Gamepad), state.Gamepad);
        if (pad.rumble_ends && now >= *pad.rumble_ends) rumble({.target = id});
    }
}

void Gamepads::rumble(const abi::DeviceCommand& command) {
    if (command.target >= XUSER_MAX_COUNT) return;
    const bool on = command.seconds > 0;
    set_motors(command.target, on ? command.level : 0, on ? command.light_level : 0);
    pads_[command.target].rumble_ends =
        on ? std::optional(steady_time() + static_cast<int64_t>(command.seconds * 1e9f)) : std::nullopt;
}

bool Gamepads::any() const { return std::ranges::any_of(pads_, &Pad::connected); }

void Gamepads::report(Session& session, uint32_t id, const XINPUT_GAMEPAD& before, const XINPUT_GAMEPAD& after) {
    for (uint32_t code = 0; code < std::size(buttons); ++code) {
        if (((before.wButtons ^ after.wButtons) & buttons[code]) == 0) continue;
        session.send(
            {.kind = EventKind::pad_button, .id = id, .code = code, .on = (after.wButtons & buttons[code]) != 0});
    }
    const std::array from = axes_of(before);
    const std::array to = axes_of(after);
    for (uint32_t code = 0; code < to.size(); ++code) {
        if (from[code] != to[code])
            session.send({.kind = EventKind::pad_axis, .id = id, .code = code, .value = to[code]});
    }
}

} // namespace pipit::platform::win32
