#pragma once

#include <pipit/map_parts.hpp>

namespace pipit::cooked {

enum class Orientation : uint32_t { orthogonal, isometric, staggered_rows, staggered_columns };

/// Where a map's cells lie. Every orientation is a lattice of spots in upright rows and columns: an orthogonal map has
/// a cell on each spot, and the others on every second one, like the dark squares of a chessboard.
struct Grid {
    Orientation orientation;
    uint32_t parity;    ///< Of column plus row, at the spots that have cells.
    uint32_t hexagonal; ///< 1 if tiles turn by 60 degrees where others flip diagonally.
    Vec2 cell_size;
    Vec2 step;   ///< From one spot to the next.
    Vec2 origin; ///< The top left corner of a cell on spot 0, 0.

    /// Spots from one cell of a row to the next.
    [[nodiscard]] int32_t stride() const { return orientation == Orientation::orthogonal ? 1 : 2; }
    [[nodiscard]] bool has_cell(Cell spot) const {
        return stride() == 1 || static_cast<uint32_t>((spot.x + spot.y) & 1) == parity;
    }
    [[nodiscard]] Cell cell_on(Cell spot) const {
        switch (orientation) {
            case Orientation::isometric: return {(spot.y + spot.x) >> 1, (spot.y - spot.x) >> 1};
            case Orientation::staggered_rows: return {spot.x >> 1, spot.y};
            case Orientation::staggered_columns: return {spot.x, spot.y >> 1};
            default: return spot;
        }
    }
    [[nodiscard]] Vec2 corner_of(Cell spot) const {
        return origin + Vec2{static_cast<float>(spot.x), static_cast<float>(spot.y)} * step;
    }

    [[nodiscard]] Cell spot_of(Cell cell) const;
    [[nodiscard]] Cell cell_at(Vec2 point) const;
    /// Spots that include those of all these cells.
    [[nodiscard]] PixelRect spots_around(const PixelRect& cells) const;
    /// The spots from which something that lies within `reach` of a cell's corner may touch `area`.
    [[nodiscard]] PixelRect spots_touching(const Rect& area, const Rect& reach) const;
};

} // namespace pipit::cooked
