#pragma once

#include <pipit/pipit.hpp>

/// Fits the game into a screen's safe area. The game is measured in field units, with the origin at the top left
/// of the playing field and the score bar above it.
struct Layout {
    static constexpr float bar_height = 34;
    static constexpr float margin = 5;

    /// The field that fills `screen` best: wide on a handheld, tall on a phone.
    [[nodiscard]] static pipit::Vec2 field_for(const pipit::Screen& screen) {
        constexpr pipit::Vec2 least{300, 320};
        constexpr pipit::Vec2 most{560, 600};
        const pipit::Vec2 room = screen.safe_area.size() / scale_to_fit(least, screen);
        return pipit::Vec2{pipit::clamp(room.x, least.x, most.x), pipit::clamp(room.y, least.y, most.y)} - frame;
    }

    Layout(const pipit::Screen& screen, pipit::Vec2 field_size) : field{0, 0, field_size.x, field_size.y} {
        const float scale = scale_to_fit(field_size + frame, screen);
        const pipit::Vec2 corner = screen.safe_area.center() - (field_size + frame) * (scale / 2);
        to_canvas = {{scale, 0}, {0, scale}, corner + pipit::Vec2{margin, bar_height} * scale};
    }

    [[nodiscard]] pipit::Vec2 to_field(pipit::Vec2 on_canvas) const { return to_canvas.inverse().point(on_canvas); }
    [[nodiscard]] pipit::Vec2 pause_button() const { return {field.width - 14, -bar_height / 2}; }

    pipit::Rect field;
    pipit::Transform to_canvas;

private:
    static constexpr pipit::Vec2 frame{2 * margin, bar_height + margin};

    static float scale_to_fit(pipit::Vec2 size, const pipit::Screen& screen) {
        return pipit::min(screen.safe_area.width / size.x, screen.safe_area.height / size.y);
    }
};
