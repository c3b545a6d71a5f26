#include "kit/map/reader.hpp"

namespace pipit {
namespace {

using cooked::Solidity;

class SolidFinder {
public:
    SolidFinder(const Map& map, void* self, void (*visit)(void*, const MapSolid&))
        : map_(map), self_(self), visit_(visit) {}

    void find(const Rect& area) {
        const cooked::MapHeader& header = map_.header;
        for (uint32_t i = 0; i < header.solid_layers.count; ++i) find_tiles(map_.blob.at(header.solid_layers, i), area);
        solid_ = {};
        map_.each_item(header.solid_runs, area.grown(1), [&](uint32_t index) {
            const cooked::Solid shape = map_.blob.at(header.solids, index);
            report(shape.points, {}, shape.solidity);
        });
    }

private:
    void find_tiles(int32_t index, const Rect& area) {
        const cooked::Grid& grid = map_.header.grid;
        const cooked::LayerRecord layer = map_.layer(index);
        const Rect within{area.x - layer.offset.x, area.y - layer.offset.y, area.width, area.height};
        const PixelRect spots = map_.spots_touching(within, map_.header.solid_reach);
        MapReader::Cursor cursor(map_, index, layer);
        solid_.layer = index;
        for (Cell spot{0, spots.top}; spot.y < spots.bottom; ++spot.y) {
            for (spot.x = spots.left + !grid.has_cell({spots.left, spot.y}); spot.x < spots.right;
                 spot.x += grid.stride()) {
                solid_.cell = grid.cell_on(spot);
                if (const uint32_t tile = cursor.at(solid_.cell))
                    report_tile(cooked::unpacked(tile), grid.corner_of(spot) + layer.offset, layer.solidity);
            }
        }
    }

    /// A shape's own setting comes before its tile's, and that before its layer's.
    void report_tile(MapTile tile, Vec2 corner, Solidity of_layer) {
        if (tile.number != record_number_) record_ = map_.tile_record(record_number_ = tile.number);
        const Solidity solidity = record_.solidity != Solidity::unset ? record_.solidity : of_layer;
        if (solidity == Solidity::none) return;
        if (record_.shapes.count == 0) {
            if (solidity != Solidity::unset) report_cell(corner, solidity);
            return;
        }
        const Transform place = Transform::translation(corner) * map_.art(tile.number).placed(tile, map_.header.grid);
        for (uint32_t i = 0; i < record_.shapes.count; ++i) {
            const cooked::Solid shape = map_.blob.at(record_.shapes, i);
            report(shape.points, place, shape.solidity != Solidity::unset ? shape.solidity : solidity);
        }
    }

    /// A rectangle, a diamond or a hexagon: the cell's box with its corners cut off where cells interlock.
    void report_cell(Vec2 corner, Solidity solidity) {
        const Vec2 size = map_.header.grid.cell_size;
        const Vec2 cut = size - map_.header.grid.step;
        const Vec2 outline[] = {{0, cut.y},
                                {cut.x, 0},
                                {size.x - cut.x, 0},
                                {size.x, cut.y},
                                {size.x, size.y - cut.y},
                                {size.x - cut.x, size.y},
                                {cut.x, size.y},
                                {0, size.y - cut.y}};
        size_t count = 0;
        for (size_t i = 0; i < std::size(outline); ++i) {
            if (outline[i] != outline[(i + 1) % std::size(outline)]) points_[count++] = corner + outline[i];
        }
        report(count, solidity);
    }

    void report(cooked::Table<Vec2> points, const Transform& place, Solidity solidity) {
        const size_t count = min<size_t>(points.count, points_.size());
        const bool mirrored = place.determinant() < 0;
        for (uint32_t i = 0; i < count; ++i)
            points_[mirrored ? count - 1 - i : i] = place.point(map_.blob.at(points, i));
        report(count, solidity);
    }

    void report(size_t count, Solidity solidity) {
        solid_.points = {points_.data(), count};
        solid_.one_way = solidity == Solidity::one_way;
        visit_(self_, solid_);
    }

    MapReader map_;
    void* self_;
    void (*visit_)(void*, const MapSolid&);
    MapSolid solid_;
    std::array<Vec2, cooked::max_solid_points> points_;
    uint32_t record_number_ = 0;
    cooked::TileRecord record_{};
};

} // namespace

void Map::each_solid(const Rect& area, void* self, void (*visit)(void*, const MapSolid&)) const {
    SolidFinder(*this, self, visit).find(area);
}

} // namespace pipit
