#pragma once

#include <iterator>

#include <pipit/abi/keys.hpp>

namespace pipit::platform {

/// The key with a one-byte scan code of the IBM PC, or `Key{}`. Windows and Linux both number these keys so.
[[nodiscard]] inline Key key_of_scan_code(uint32_t code) {
    using enum Key;
    // clang-format off
    static constexpr Key keys[] = {
        {}, escape, digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9, digit0, minus, equals,
        backspace, tab, q, w, e, r, t, y, u, i, o, p, left_bracket, right_bracket, enter,
        left_control, a, s, d, f, g, h, j, k, l, semicolon, apostrophe, grave,
        left_shift, backslash, z, x, c, v, b, n, m, comma, period, slash, right_shift, keypad_multiply,
        left_alt, space, caps_lock, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, num_lock, scroll_lock,
        keypad7, keypad8, keypad9, keypad_minus, keypad4, keypad5, keypad6, keypad_plus,
        keypad1, keypad2, keypad3, keypad0, keypad_period, {}, {}, {}, f11, f12,
    };
    // clang-format on
    static_assert(std::size(keys) == 0x59);
    return code < std::size(keys) ? keys[code] : Key{};
}

} // namespace pipit::platform
