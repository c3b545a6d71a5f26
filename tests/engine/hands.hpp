#pragma once

#include <gmock/gmock.h>

#include "engine/input/input.hpp"

namespace pipit::engine {

/// Drives an `Input` whose pixels are canvas units, four to a millimetre unless `dpi` says otherwise.
struct Hands : testing::Test {
    static Layout layout_at(float dpi, uint32_t turns = 0) {
        return lay_out({}, {.width = 320, .height = 480, .dpi = dpi, .turns = turns});
    }

    void send(abi::EventKind kind, bool on = false) { input.event({.kind = kind, .on = on}); }
    void down(uint32_t finger, Vec2 at) {
        input.event({.kind = abi::EventKind::touch_down, .id = finger, .position = at});
    }
    void move(uint32_t finger, Vec2 at) {
        input.event({.kind = abi::EventKind::touch_move, .id = finger, .position = at});
    }
    void up(uint32_t finger, Vec2 at) { input.event({.kind = abi::EventKind::touch_up, .id = finger, .position = at}); }
    void press(abi::EventKind kind, auto code, bool on, uint32_t id = 0) {
        input.event({.kind = kind, .id = id, .code = static_cast<uint32_t>(code), .on = on});
    }

    /// Runs ticks, gathers their gestures, and gives player 0's part of the last.
    const abi::PlayerInput& tick(int count = 1) {
        for (int i = 0; i < count; ++i) {
            frame = input.take();
            for (const Gesture& gesture : std::span(player.gestures, player.gesture_count)) {
                gestures.push_back(gesture);
                kinds.push_back(gesture.kind);
            }
        }
        return player;
    }
    /// The touches' phases in the next tick.
    std::vector<TouchPhase> phases() {
        tick();
        std::vector<TouchPhase> all;
        for (const Touch& touch : std::span(player.touches, player.touch_count)) all.push_back(touch.phase);
        return all;
    }

    formats::Settings settings{
        .actions = {{"left", {{formats::Control::Source::button, static_cast<uint8_t>(Button::left)}}},
                    {"jump",
                     {{formats::Control::Source::key, static_cast<uint8_t>(Key::right_shift)},
                      {formats::Control::Source::pad, static_cast<uint8_t>(PadButton::right_trigger)},
                      {formats::Control::Source::mouse, static_cast<uint8_t>(MouseButton::right)}}}}};
    Input input{settings, layout_at(4 * 25.4f)};
    abi::InputFrame frame;
    const abi::PlayerInput& player = frame.players[0];
    std::vector<Gesture> gestures;
    std::vector<GestureKind> kinds;
};

} // namespace pipit::engine
