#pragma once

#include <pipit/abi/input.hpp>

namespace pipit {

/// What a device has to play with.
struct Controls {
    bool touch = false;   ///< A screen that takes fingers or a stylus.
    bool stylus = false;  ///< A stylus.
    bool buttons = false; ///< Directions and fire.
    bool keypad = false;  ///< A phone's number keys.
    bool keyboard = false;
    bool mouse = false;
    bool tilt = false;
};

/// The screen, in canvas units. It can change from one tick to the next, as when a phone is turned.
struct Screen {
    Screen() = default;
    explicit Screen(const abi::Local& local);

    Vec2 size;
    Rect safe_area;         ///< The part that no notch or system bar covers.
    float units_per_mm = 0; ///< For sizing things that a finger must hit.
    int32_t turns = 0;      ///< Quarter turns from the device's natural way up.
    Controls controls;

    /// The whole canvas.
    [[nodiscard]] constexpr Rect area() const { return {0, 0, size.x, size.y}; }
};

} // namespace pipit
