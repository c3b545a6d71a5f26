#pragma once

#include <pipit/map.hpp>

#include "kit/map/format.hpp"

namespace pipit {

/// A tile's picture, and how it stands on its cell.
struct TileArt {
    uint32_t image = 0; ///< 0 if there is no such tile.
    Rect source;
    Vec2 scale{1, 1};
    Vec2 foot; ///< From the cell's top left corner to the picture's bottom left.

    /// From the picture's own pixels to the map, for a cell whose corner is at the origin.
    [[nodiscard]] Transform placed(MapTile tile, const cooked::Grid& grid) const;
};

/// A map's cooked data, with the game's changes laid over it.
class MapReader {
public:
    /// Reads the cells of a layer. It is quickest when one cell follows another in the same chunk.
    class Cursor {
    public:
        Cursor(const MapReader& reader, int32_t layer, const cooked::LayerRecord& record)
            : reader_(reader), layer_(layer), slots_(record.chunks) {}

        /// The packed tile in a cell, which must be within `max_cell`.
        [[nodiscard]] uint32_t at(Cell cell) {
            if (const uint32_t key = cooked::chunk_key(cell); key != key_) enter(key);
            return patch_ ? changed(cooked::place_in_chunk(cell)) : saved(cooked::place_in_chunk(cell));
        }
        /// What the file has at a place in the chunk last read.
        [[nodiscard]] uint32_t saved(uint32_t place) const {
            if (!cells_) return 0;
            const uint8_t* cell = cells_ + place * reader_.header.cell_bytes;
            return cell[0] | cell[1] << 8 | (reader_.header.cell_bytes == 3 ? cell[2] << 16 : 0);
        }

    private:
        void enter(uint32_t key);
        [[nodiscard]] uint32_t changed(uint8_t place) const;

        const MapReader& reader_;
        int32_t layer_;
        cooked::Table<cooked::ChunkSlot> slots_;
        uint32_t key_ = 0x80008000; // no chunk is this far out
        const uint8_t* cells_ = nullptr;
        const Map::Patch* patch_ = nullptr;
    };

    explicit MapReader(const Map& map) : blob(map.blob_), header(blob.read<cooked::MapHeader>()), map_(map) {}

    [[nodiscard]] static uint64_t patch_key(int32_t layer, uint32_t chunk) {
        return uint64_t{static_cast<uint32_t>(layer)} << 32 | chunk;
    }

    [[nodiscard]] cooked::LayerRecord layer(int32_t index) const {
        return blob.at(header.layers, static_cast<uint32_t>(index));
    }
    /// True if a layer shows, as do all its groups.
    [[nodiscard]] bool shows(int32_t index) const;
    [[nodiscard]] bool shows(const cooked::ObjectRecord& object) const;
    /// True for a cell that may hold a tile.
    [[nodiscard]] bool holds(Cell cell) const;
    /// The spots from which something within `reach` of a tile's cell may touch `area`.
    [[nodiscard]] PixelRect spots_touching(const Rect& area, const Rect& reach) const;

    /// Calls `visit` with the index of each item that touches `area`.
    void each_item(cooked::Table<cooked::Run> runs, const Rect& area, const auto& visit) const {
        for (uint32_t r = 0; r < runs.count; ++r) {
            const cooked::Run run = blob.at(runs, r);
            for (uint32_t i = 0; i < run.items.count && run.bounds.overlaps(area); ++i) {
                if (const cooked::Item item = blob.at(run.items, i); item.bounds.overlaps(area)) visit(item.index);
            }
        }
    }

    /// All zero for a tile that has no record.
    [[nodiscard]] cooked::TileRecord tile_record(uint32_t number) const;
    [[nodiscard]] TileArt art(uint32_t number) const;
    /// The tile that an animated one shows now, or else the same.
    [[nodiscard]] uint32_t animated(uint32_t number) const;

    const detail::Blob blob;
    const cooked::MapHeader header;

private:
    const Map& map_;
};

/// How a picture of a tileset stands on a cell. The cooker uses it too.
[[nodiscard]] TileArt stand_on_cell(uint32_t image, const Rect& source, const cooked::TilesetRecord& tileset,
                                    Vec2 cell_size);

/// A set of properties as one.
[[nodiscard]] inline Property property_set(detail::Blob blob, cooked::Properties members) {
    return {blob, {.type = PropertyType::group, .data = {members.offset, members.count}}};
}

} // namespace pipit
