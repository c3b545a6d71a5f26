#include "kit/map/grid.hpp"

namespace pipit::cooked {
namespace {

/// Beyond every cell that a map can have, and small enough to add and double.
constexpr int32_t far_away = 1 << 24;

int32_t bounded(int32_t index) { return clamp(index, -far_away, far_away); }

} // namespace

Cell Grid::spot_of(Cell cell) const {
    const int32_t x = bounded(cell.x);
    const int32_t y = bounded(cell.y);
    const auto shift = [this](int32_t line) { return (line + static_cast<int32_t>(parity)) & 1; };
    switch (orientation) {
        case Orientation::isometric: return {x - y, x + y};
        case Orientation::staggered_rows: return {2 * x + shift(y), y};
        case Orientation::staggered_columns: return {x, 2 * y + shift(x)};
        default: return {x, y};
    }
}

Cell Grid::cell_at(Vec2 point) const {
    const Vec2 place = (point - origin - (stride() == 1 ? Vec2{} : cell_size / 2)) / step;
    const Cell low{bounded(floor_to_int(place.x)), bounded(floor_to_int(place.y))};
    if (stride() == 1) return low;

    // The point lies between the middles of two cells, at opposite corners of one square of the lattice. The edge
    // between them is one that slants, from the end of one cell's flat side to the end of the other's.
    const bool falling = has_cell(low);
    Vec2 within = place - Vec2{static_cast<float>(low.x), static_cast<float>(low.y)};
    if (!falling) within.x = 1 - within.x;
    const Vec2 slant = cell_size - step;
    const bool upper = cross({-slant.x, slant.y}, (within - Vec2{0.5f, 0.5f}) * step) > 0;
    return cell_on({low.x + (upper == falling ? 0 : 1), low.y + (upper ? 0 : 1)});
}

PixelRect Grid::spots_around(const PixelRect& c) const {
    switch (orientation) {
        case Orientation::isometric: return {c.left - c.bottom, c.left + c.top, c.right - c.top, c.right + c.bottom};
        case Orientation::staggered_rows: return {2 * c.left, c.top, 2 * c.right, c.bottom};
        case Orientation::staggered_columns: return {c.left, 2 * c.top, c.right, 2 * c.bottom};
        default: return c;
    }
}

PixelRect Grid::spots_touching(const Rect& area, const Rect& reach) const {
    constexpr float slack = 1.0f / 64; // of a step, for rounding in the caller's transform
    const Vec2 low = (area.corner() - origin - Vec2{reach.right(), reach.bottom()}) / step;
    const Vec2 high = (Vec2{area.right(), area.bottom()} - origin - reach.corner()) / step;
    return {bounded(ceil_to_int(low.x - slack)), bounded(ceil_to_int(low.y - slack)),
            bounded(floor_to_int(high.x + slack)) + 1, bounded(floor_to_int(high.y + slack)) + 1};
}

} // namespace pipit::cooked
