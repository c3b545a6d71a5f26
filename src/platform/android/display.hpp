#pragma once

// The window's place on the display. All of it is for the UI thread.

#include <pipit/abi/event.hpp>

#include "platform/android/java.hpp"

namespace pipit::platform::android {

/// Lays the window out over the whole display, cutouts included. `sdk` is the system's API level.
void go_edge_to_edge(const Java& java, int32_t sdk);

/// Hides the system's bars until the player swipes them in. Another window can bring them back.
void hide_bars(const Java& java, int32_t sdk);

/// Asks for the display's highest rate or, with a frame cap, the lowest that is enough. Returns that rate, or 0.
float request_refresh_rate(const Java& java, uint32_t max_fps);

/// The rate that the display runs at now, in hertz.
[[nodiscard]] uint32_t refresh_rate(const Java& java);

/// The screen of a window of this size, all but its controls.
[[nodiscard]] abi::Screen measure_screen(const Java& java, int32_t width, int32_t height);

/// How many pixels at the bottom of the window an on-screen keyboard covers.
[[nodiscard]] int32_t keyboard_height(const Java& java);

} // namespace pipit::platform::android
