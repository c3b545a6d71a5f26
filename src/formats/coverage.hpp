#pragma once

// The area that closed loops of edges enclose in each pixel. Every edge adds the signed area to its right, as an
// integer that depends on nothing but the edge and the pixel, so edges and pixels can be visited in any order.

#include <pipit/abi/draw.hpp>

namespace pipit::formats {

/// The area of a whole pixel.
inline constexpr int32_t full_area = 4096;

/// The part of an edge that lies in one row of pixels.
struct EdgePiece {
    float left;
    float width;   ///< At least 1/64, so that it can be divided by.
    float density; ///< `cover / width`.
    int32_t cover; ///< The signed area that it adds to a pixel wholly to its right.

    /// What it adds to the pixel in column `x`.
    [[nodiscard]] int32_t area(int32_t x) const {
        const float from_left = static_cast<float>(x + 1) - left;
        const float from_right = from_left - width;
        if (from_right >= 1) return cover;
        return static_cast<int32_t>((ramp_integral(from_left) - ramp_integral(from_right)) * density);
    }
    /// It adds nothing left of this column.
    [[nodiscard]] int32_t first_column() const { return static_cast<int32_t>(floor(left)); }
    /// It adds `cover` right of this column.
    [[nodiscard]] int32_t last_column() const { return static_cast<int32_t>(floor(left + width)) + 1; }

private:
    /// The integral of `clamp(t, 0, 1)`.
    static float ramp_integral(float t) {
        const float ramp = clamp(t, 0.0f, 1.0f);
        return ramp * (t - ramp * 0.5f);
    }
};

/// An edge in pixels, from top to bottom. Its ends are snapped to 1/256 of a row, so that loops close exactly.
struct RowEdge {
    int32_t top; ///< In 1/256 of a row.
    int32_t bottom;
    float top_x;
    float bottom_x;
    float slope;     ///< X for each 1/256 of a row.
    int32_t winding; ///< 1 or -1.

    RowEdge() = default;
    RowEdge(Vec2 from, Vec2 to) {
        // Far enough to be off any screen, and near enough for integers. NaN goes to the low end.
        const auto tame = [](float value) { return clamp(value, -0x1p20f, 0x1p20f); };
        const auto snap = [&](float y) { return static_cast<int32_t>(floor(tame(y) * 256 + 0.5f)); };
        const int32_t from_y = snap(from.y);
        const int32_t to_y = snap(to.y);
        const bool down = from_y < to_y;
        top = down ? from_y : to_y;
        bottom = down ? to_y : from_y;
        top_x = tame(down ? from.x : to.x);
        bottom_x = tame(down ? to.x : from.x);
        slope = (bottom_x - top_x) / static_cast<float>(max(bottom - top, 1));
        winding = down ? 1 : -1;
    }

    /// True if it adds nothing anywhere.
    [[nodiscard]] bool level() const { return top == bottom; }
    [[nodiscard]] int32_t first_row() const { return top >> 8; }
    [[nodiscard]] int32_t end_row() const { return (bottom + 255) >> 8; }
    [[nodiscard]] float x_at(int32_t y) const { return top_x + static_cast<float>(y - top) * slope; }
    /// `EdgePiece::cover` for a row from `first_row` up to `end_row`.
    [[nodiscard]] int32_t cover(int32_t row) const {
        return (min(bottom, row * 256 + 256) - max(top, row * 256)) * winding * (full_area / 256);
    }
    [[nodiscard]] EdgePiece piece(int32_t row) const {
        const float upper = x_at(max(top, row * 256));
        const float lower = x_at(min(bottom, row * 256 + 256));
        const float width = max(max(upper, lower) - min(upper, lower), 0x1p-6f);
        const int32_t area = cover(row);
        return {min(upper, lower), width, static_cast<float>(area) / width, area};
    }
};

/// From a pixel's summed area to a weight from 0 to 256.
[[nodiscard]] constexpr int32_t area_weight(int32_t area) { return (min(abs(area), full_area) + 8) >> 4; }

} // namespace pipit::formats
