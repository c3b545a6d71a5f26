#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <pipit/abi/game.hpp>

namespace pipit {

/// One player's input in one tick. Reading it consumes nothing, so every reader sees the same.
///
/// `down`, `pressed` and `released` take a `Button`, a `Key`, a `PadButton`, a `MouseButton`, or the name of an
/// action in `game.toml`.
class Input {
public:
    Input(const abi::InputFrame& frame, abi::Ref<abi::RuntimeApi> runtime)
        : frame_(&frame), player_(&frame.players[0]), runtime_(runtime) {}

    /// The input of player 0 to 3. Touch, keys and the first gamepad are player 0's. Other numbers give no input.
    [[nodiscard]] Input player(int32_t number) const;

    /// True while it is held.
    [[nodiscard]] bool down(const auto& control) const { return read(control).down != 0; }
    /// True in the tick in which it went down, even if it came up again at once.
    [[nodiscard]] bool pressed(const auto& control) const { return read(control).pressed != 0; }
    /// True in the tick in which it came up.
    [[nodiscard]] bool released(const auto& control) const { return read(control).released != 0; }
    /// Where the left stick or else the direction buttons point. Its length is at most 1.
    [[nodiscard]] Vec2 direction() const;

    /// The touches, oldest first, with those that ended in this tick.
    [[nodiscard]] std::span<const Touch> touches() const { return {player_->touches, player_->touch_count}; }
    /// The gestures recognised in this tick.
    [[nodiscard]] std::span<const Gesture> gestures() const { return {player_->gestures, player_->gesture_count}; }
    /// The first gesture of a kind in this tick, if there is one.
    [[nodiscard]] std::optional<Gesture> gesture(GestureKind kind) const;

    /// Where the mouse is, in canvas units.
    [[nodiscard]] Vec2 mouse() const { return player_->mouse; }
    /// Notches turned in this tick. Y is positive away from the player.
    [[nodiscard]] Vec2 wheel() const { return player_->wheel; }

    /// What was typed in this tick, in UTF-8, after `DeviceServices::show_keyboard`. '\b' erases and '\n' is Enter.
    [[nodiscard]] std::string_view typed() const { return {player_->typed, player_->typed_size}; }
    /// How much of the canvas's bottom an on-screen keyboard covers.
    [[nodiscard]] float keyboard_height() const { return player_->keyboard_height; }

    /// True while this player has a gamepad.
    [[nodiscard]] bool pad_connected() const { return player_->pad_connected != 0; }
    /// A stick from -1 to 1 or a trigger from 0 to 1, with the dead zone taken out.
    [[nodiscard]] float axis(PadAxis axis) const;
    /// Gravity along the canvas's axes, in g.
    [[nodiscard]] Vec2 tilt() const;

private:
    static constexpr abi::Switches bit(const abi::Switches& all, auto index) {
        const uint32_t mask = 1u << static_cast<uint32_t>(index) % 32;
        return {all.down & mask, all.pressed & mask, all.released & mask};
    }
    [[nodiscard]] abi::Switches read(Button button) const { return bit(player_->buttons, button); }
    [[nodiscard]] abi::Switches read(PadButton button) const { return bit(player_->pad_buttons, button); }
    [[nodiscard]] abi::Switches read(MouseButton button) const { return bit(player_->mouse_buttons, button); }
    [[nodiscard]] abi::Switches read(Key key) const { return bit(player_->keys[static_cast<int>(key) / 32], key); }
    [[nodiscard]] abi::Switches read(std::string_view action) const;

    const abi::InputFrame* frame_;
    const abi::PlayerInput* player_;
    abi::Ref<abi::RuntimeApi> runtime_;
};

} // namespace pipit
