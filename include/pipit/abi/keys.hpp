#pragma once

// The names of things that can be pressed. Recordings hold these numbers, so lists grow only at the end.

#include <cstdint>

namespace pipit {

// clang-format off

/// Buttons that every device has in some form: as keys, on a gamepad or on a phone's keypad.
enum class Button : uint8_t {
    left, right, up, down, fire, a, b, back, menu,
    num0, num1, num2, num3, num4, num5, num6, num7, num8, num9, star, hash,
};

/// Gamepad buttons, by position.
enum class PadButton : uint8_t {
    south, east, west, north, select, start, left_stick, right_stick, left_shoulder, right_shoulder,
    up, down, left, right, left_trigger, right_trigger,
};

/// Sticks run from -1 to 1, with Y down; triggers from 0 to 1.
enum class PadAxis : uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };

enum class MouseButton : uint8_t { left, right, middle };

/// Keys by their place on a US keyboard. The numbers are USB HID usages.
enum class Key : uint8_t {
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit1 = 30, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9, digit0,
    enter = 40, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock,
    f1 = 58, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen = 70, scroll_lock, pause, insert, home, page_up, del, end, page_down, right, left, down, up,
    num_lock = 83, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad1 = 89, keypad2, keypad3, keypad4, keypad5, keypad6, keypad7, keypad8, keypad9, keypad0, keypad_period,
    left_control = 224, left_shift, left_alt, left_system, right_control, right_shift, right_alt, right_system,
};

// clang-format on

} // namespace pipit
