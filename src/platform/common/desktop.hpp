#pragma once

// Rules for platforms that have a loop of their own, or a window.

#include <pipit/base/geometry.hpp>

namespace pipit::platform {

/// True if showing a frame, from `began` to `ended`, has done the waiting for the next, which is due at `wake`.
/// Some drivers promise to wait for the display and do not.
[[nodiscard]] constexpr bool frame_took_its_time(int64_t began, int64_t ended, int64_t wake) {
    return ended - began > wake - ended;
}

/// The size of a window for `screen`, in points: as large as leaves room on the desktop. A small screen grows by a
/// whole number, to about 1,000 points.
[[nodiscard]] inline Vec2 window_size_for(Vec2 screen, Vec2 desktop) {
    const Vec2 room = desktop * 0.9f / screen;
    const float scale = min(min(room.x, room.y), max(1000 / max(screen.x, screen.y), 1.0f));
    const Vec2 size = screen * (scale > 1 ? floor(scale) : scale);
    return {max(size.x, 1.0f), max(size.y, 1.0f)};
}

} // namespace pipit::platform
