// Shares one keyboard out among players.

#include <pipit/controls.hpp>

#include <pipit/abi/event.hpp>
#include <pipit/abi/pad_map.hpp>
#include <pipit/match.hpp>

#include "kit/controls/presses.hpp"

namespace pipit {
namespace {

constexpr Button direction_buttons[] = {Button::left, Button::right, Button::up, Button::down};

constexpr uint32_t bit(auto code) { return 1u << static_cast<uint32_t>(code) % 32; }
auto& bank_of(auto& input, Key key) { return input.keys[static_cast<int>(key) / 32]; }

std::span<const Key> keys_of(const KeyControl& control) {
    if (const KeyStick* stick = std::get_if<KeyStick>(&control)) return stick->keys;
    return {&std::get_if<KeyBinding>(&control)->key, 1};
}

/// The portable buttons that the keys, gamepad buttons and left stick of `input` hold down.
uint32_t buttons_down(const abi::PlayerInput& input) {
    uint32_t down = 0;
    for (const auto [key, button] : abi::key_buttons) down |= bank_of(input, key).down & bit(key) ? bit(button) : 0;
    for (const auto& [pad, button] : abi::pad_map) down |= input.pad_buttons.down & bit(pad) ? bit(button) : 0;
    const int32_t along[] = {-input.pad_axes[0], input.pad_axes[0], -input.pad_axes[1], input.pad_axes[1]};
    for (int i = 0; i < 4; ++i) down |= along[i] > INT16_MAX / 4 ? bit(direction_buttons[i]) : 0;
    return down;
}

/// Leaves the `doubtful` switches down only if they are `otherwise_down`. `before` is what the last call left down.
void take_back(abi::Switches& switches, uint32_t doubtful, uint32_t otherwise_down, uint32_t& before) {
    const uint32_t now = switches.down & (~doubtful | otherwise_down);
    switches = {.down = now,
                .pressed = (switches.pressed & ~doubtful) | (now & ~before & doubtful),
                .released = (switches.released & ~doubtful) | (before & ~now & doubtful)};
    before = now;
}

/// A press that is over within one tick counts for that tick. One whose button a menu has taken does not.
bool holds(const abi::PlayerInput& keyboard, Key key) {
    const auto is_on = [](const abi::Switches& bank, auto code) {
        return ((bank.down | bank.pressed) & bit(code)) != 0;
    };
    for (const auto [other, button] : abi::key_buttons) {
        if (other == key && !is_on(keyboard.buttons, button)) return false;
    }
    return is_on(bank_of(keyboard, key), key);
}

void tilt(const KeyStick& stick, const abi::PlayerInput& keyboard, abi::PlayerInput& input, kit::Presses& presses) {
    float held[4];
    for (size_t i = 0; i < 4; ++i) {
        held[i] = holds(keyboard, stick.keys[i]) ? 1 : 0;
        if (held[i] > 0 && !stick.aims) presses.hold(direction_buttons[i]);
    }
    const Vec2 way = normalized({held[1] - held[0], held[3] - held[2]});
    if (way != Vec2{}) kit::set_stick(input, stick.aims, way);
}

} // namespace

void KeyControls::tick(Context& ctx, std::span<const KeyControl> controls) {
    if (ctx.paused() || ctx.input_taken) controls = {};
    const abi::PlayerInput keyboard = ctx.amend_input();
    take_keys(ctx, controls);
    for (int32_t player = 0; player < static_cast<int32_t>(abi::max_players); ++player) {
        const AsPlayer as(ctx, player);
        kit::Presses presses(ctx);
        for (const KeyControl& control : controls) {
            const KeyStick* stick = std::get_if<KeyStick>(&control);
            if (stick && stick->player == player) tilt(*stick, keyboard, ctx.amend_input(), presses);
            const KeyBinding* binding = std::get_if<KeyBinding>(&control);
            if (!binding || binding->player != player) continue;
            presses.check(binding->presses);
            if (holds(keyboard, binding->key)) presses.hold(binding->presses);
        }
        presses.feed(held_[player]);
    }
}

/// The engine has already pressed buttons and actions for the keys, and player 0 may hold those by other means too.
void KeyControls::take_keys(Context& ctx, std::span<const KeyControl> controls) {
    abi::PlayerInput& input = ctx.amend_input();
    abi::PlayerInput taken;
    for (const KeyControl& control : controls) {
        for (const Key key : keys_of(control)) {
            abi::Switches& bank = bank_of(input, key);
            bank_of(taken, key).down |= (bank.down | bank.released) & bit(key);
            bank = {bank.down & ~bit(key), bank.pressed & ~bit(key), bank.released & ~bit(key)};
        }
    }
    taken.buttons.down = buttons_down(taken);
    take_back(input.buttons, taken.buttons.down, buttons_down(input), own_buttons_);
    take_back(input.actions, kit::actions_down(ctx, taken), kit::actions_down(ctx, input), own_actions_);
}

} // namespace pipit
