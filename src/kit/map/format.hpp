#pragma once

// A cooked map. No record has padding. A table's offset is from the start of the header.

#include <pipit/base/hash.hpp>

#include "kit/map/grid.hpp"

namespace pipit::cooked {

using detail::Table;
using Properties = Table<Property::Record>;

/// Tiles are stored in square chunks, and an empty chunk is not stored.
inline constexpr int32_t chunk_shift = 4;
inline constexpr int32_t chunk_side = 1 << chunk_shift;
/// No cell is further than this from 0, 0, so a chunk's place fits in two 16-bit halves.
inline constexpr int32_t max_cell = 500'000;
inline constexpr uint32_t max_tile_number = (1 << 20) - 1;

[[nodiscard]] constexpr uint32_t chunk_key(Cell cell) {
    return static_cast<uint32_t>(cell.y >> chunk_shift) << 16 | static_cast<uint16_t>(cell.x >> chunk_shift);
}
[[nodiscard]] constexpr PixelRect chunk_cells(uint32_t key) {
    const int32_t x = static_cast<int16_t>(key) * chunk_side;
    const int32_t y = static_cast<int16_t>(key >> 16) * chunk_side;
    return {x, y, x + chunk_side, y + chunk_side};
}
[[nodiscard]] constexpr uint8_t place_in_chunk(Cell cell) {
    return static_cast<uint8_t>((cell.y & (chunk_side - 1)) << chunk_shift | (cell.x & (chunk_side - 1)));
}

/// A tile in at most 24 bits.
[[nodiscard]] constexpr uint32_t packed(MapTile tile) {
    return tile ? tile.number << 4 | uint32_t{tile.turned} << 3 | (static_cast<uint32_t>(tile.flip) & 7) : 0;
}
[[nodiscard]] constexpr MapTile unpacked(uint32_t bits) {
    return {bits >> 4, static_cast<Flip>(bits & 7), (bits & 8) != 0};
}

/// An entry of a layer's hash table. A search starts at `first_slot` and goes up, round the end, to an empty slot.
struct ChunkSlot {
    uint32_t key;
    uint32_t offset; ///< Of its cells, or 0 in an empty slot.
};
/// `count` is a power of two.
[[nodiscard]] constexpr uint32_t first_slot(uint32_t key, uint32_t count) {
    return static_cast<uint32_t>(scramble(key)) & (count - 1);
}

/// The smallest rectangle around two. An empty one counts for nothing.
[[nodiscard]] constexpr PixelRect united(const PixelRect& a, const PixelRect& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)};
}

struct TilesetRecord {
    uint32_t first; ///< The number of its first tile.
    uint32_t count;
    Table<char> name;
    uint32_t image; ///< 0 for a collection, whose tiles have their own.
    uint32_t columns;
    Vec2 tile_size;
    float margin;
    float spacing;
    Vec2 offset;
    enum Fit : uint32_t { own_size, stretch, keep_shape } fit; ///< To the map's cells.
};

struct AnimationStep {
    uint32_t number;
    uint32_t end_ms;
};

enum class Solidity : uint32_t { unset, none, solid, one_way };
inline constexpr size_t max_solid_points = 8;

/// A convex polygon, clockwise on the screen, or a line. A tile's is placed from its picture's top left corner.
struct Solid {
    Table<Vec2> points;
    Solidity solidity;
};

/// Only tiles with something of their own have one.
struct TileRecord {
    uint32_t number;
    uint32_t image;
    Rect source;
    Table<char> type;
    Properties properties;
    Table<AnimationStep> animation;
    Table<Solid> shapes;
    Solidity solidity;
};

struct ObjectRecord {
    int32_t id;
    int32_t layer;
    Table<char> name;
    Table<char> type;
    ObjectShape shape;
    Vec2 at;
    Rect area;
    float angle;
    uint32_t visible;
    uint32_t tile;
    Color tint; ///< The colour of text, or a tile's opacity.
    Table<Vec2> points;
    Table<char> text;
    float text_size;
    uint16_t text_anchor;
    uint16_t text_wraps;
    Properties properties;
};

/// An object's picture or a solid shape, by its index among the map's.
struct Item {
    Rect bounds;
    uint32_t index;
};

/// Items that follow each other, so that one test passes over them all.
struct Run {
    Rect bounds;
    Table<Item> items;
};

struct LayerRecord {
    Table<char> name;
    Table<char> type;
    LayerKind kind;
    int32_t group;
    int32_t end; ///< The layer after its last member.
    uint32_t visible;
    Vec2 offset;
    Vec2 parallax;
    Color tint;
    uint32_t blend;
    Solidity solidity;
    Properties properties;
    Table<ChunkSlot> chunks;
    Table<ObjectRecord> objects;
    Table<Run> pictures;
    uint32_t image;
    uint16_t repeat_x;
    uint16_t repeat_y;
};

struct ObjectIndex {
    int32_t id;
    uint32_t index;
};

struct MapHeader {
    Grid grid;
    Rect bounds;
    PixelRect cells;
    uint32_t infinite;
    uint16_t leftwards; ///< The order in which tiles are drawn.
    uint16_t upwards;
    uint32_t cell_bytes; ///< 2 or 3.
    Rect reach;          ///< Around every tile's picture, however it is flipped, from its cell's corner.
    Rect solid_reach;    ///< Likewise for their shapes.
    Color background;
    Vec2 parallax_origin;
    Properties properties;
    Table<Table<char>> images;
    Table<TilesetRecord> tilesets; ///< Sorted by number, as are the tiles.
    Table<TileRecord> tiles;
    Table<LayerRecord> layers;
    Table<ObjectRecord> objects;
    Table<ObjectIndex> object_ids; ///< Sorted by ID.
    Table<Solid> solids;           ///< Those that objects make.
    Table<Run> solid_runs;
    Table<int32_t> solid_layers; ///< The layers of tiles that may be solid.
};

} // namespace pipit::cooked
