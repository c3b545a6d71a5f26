#pragma once

// Tiled maps: layers of tiles, images and objects. See docs/maps.md. To put one in a `World`, see <pipit/level.hpp>.

#include <optional>
#include <vector>

#include <pipit/assets.hpp>
#include <pipit/base/archive.hpp>
#include <pipit/map_parts.hpp>

namespace pipit {

class Canvas;

/// How a map, or one of its layers, is drawn.
struct MapStyle {
    Color tint = colors::white;
    /// The point that parallax is reckoned from. By default it is the middle of what the canvas shows.
    std::optional<Vec2> eye;
};

/// A map from `assets.map`, and the changes that the game has made to it. Lengths are canvas units, one to each of
/// Tiled's pixels. It is plain state, and costs a snapshot only what has changed. A default or missing map is empty.
///
/// Layers are numbered from 0 at the back, and a group comes before its members. Asking about a layer, cell or object
/// that is not there is harmless.
class Map {
public:
    Map() = default;

    /// False for a default or missing map.
    explicit operator bool() const { return !blob_.empty(); }
    /// The rectangle around its cells. An infinite map has those of the 16x16 chunks that held tiles when it was saved.
    [[nodiscard]] Rect bounds() const;
    /// The same in cells.
    [[nodiscard]] PixelRect cells() const;
    /// Tiled's tile width and height. On a map that is not orthogonal, that is the box around a cell.
    [[nodiscard]] Vec2 cell_size() const;
    /// The colour set in Tiled, or transparent. `draw` does not paint it.
    [[nodiscard]] Color background() const;
    /// With the middle of the view here, parallax moves nothing.
    [[nodiscard]] Vec2 parallax_origin() const;
    /// The map's own custom properties, as a set.
    [[nodiscard]] Property properties() const;

    // Layers

    /// It counts groups, and their members too.
    [[nodiscard]] int32_t layer_count() const;
    /// The number of the first layer with that name, or -1.
    [[nodiscard]] int32_t find_layer(std::string_view name) const;
    /// A layer as it is now, after any `show_layer`. One that is not there has the kind `none`.
    [[nodiscard]] MapLayer layer(int32_t index) const;
    /// Shows or hides a layer, or a group with its members. A hidden layer is still solid.
    void show_layer(int32_t index, bool shown);

    // Tiles

    /// The cell under a point, whatever the map's orientation. Take a layer's `offset` from the point first.
    [[nodiscard]] Cell cell_at(Vec2 point) const;
    /// The middle of a cell, which may be outside the map. Add a layer's `offset` to it.
    [[nodiscard]] Vec2 center_of(Cell cell) const;
    /// What a cell holds now. The empty tile if it is outside the map, or the layer is not of tiles.
    [[nodiscard]] MapTile tile(int32_t layer, Cell cell) const;
    /// Changes a cell; `{}` empties it. False if the layer is not of tiles, the map has no such tile, or the cell is
    /// outside a map that is not infinite.
    bool set_tile(int32_t layer, Cell cell, MapTile tile);
    /// The first tile with that class, or the empty tile.
    [[nodiscard]] MapTile find_tile(std::string_view type) const;
    /// A tile by its tileset's name and the ID that Tiled shows, or the empty tile.
    [[nodiscard]] MapTile find_tile(std::string_view tileset, int32_t id) const;
    /// A tile's picture, class and properties. Its flip does not count, and the empty tile has none of them.
    [[nodiscard]] TileInfo info(MapTile tile) const;

    // Objects

    /// The objects of every layer, in the order of the file.
    [[nodiscard]] MapList<MapObject> objects() const;
    /// The first object with that name. If there is none, the result is false.
    [[nodiscard]] MapObject find_object(std::string_view name) const;
    /// The object with an ID, such as the value of an object property.
    [[nodiscard]] MapObject object(int32_t id) const;
    /// Sets whether `draw` shows an object's tile or text.
    void show_object(int32_t id, bool shown);

    // Collision

    /// Calls `visit(const MapSolid&)` for the solids that touch `area`, and perhaps some near it.
    void each_solid(const Rect& area, auto visit) const {
        each_solid(area, &visit,
                   [](void* self, const MapSolid& solid) { (*static_cast<decltype(visit)*>(self))(solid); });
    }

    // Time and drawing

    /// Moves its animated tiles on: `map.advance(ctx.dt)`.
    void advance(float seconds);
    /// Draws every layer that shows, under the canvas's transform. Only what is in view costs anything.
    void draw(Canvas& canvas, const MapStyle& style = {}) const;
    /// Draws one layer, or a group's members, so that the game can draw between layers.
    void draw_layer(Canvas& canvas, int32_t index, const MapStyle& style = {}) const;

    void state(Archive& archive);

private:
    friend Assets;
    friend class Level;
    friend class MapReader;

    struct Change {
        uint8_t place = 0; ///< In its chunk, row by row.
        uint32_t tile = 0;

        void state(Archive& archive) { archive.parts(place, tile); }
    };
    /// The changes to one chunk of one layer, sorted by place.
    struct Patch {
        uint64_t key = 0;
        std::vector<Change> changes;

        void state(Archive& archive) { archive.parts(key, changes); }
    };

    void each_solid(const Rect& area, void* self, void (*visit)(void*, const MapSolid&)) const;
    void open(abi::Ref<abi::AssetsApi> api);
    void note_changed(uint64_t key);

    uint32_t id_ = 0;
    uint64_t microseconds_ = 0;
    std::vector<Patch> patches_;           // sorted by key
    std::vector<int32_t> toggled_layers_;  // sorted: those that are not shown or hidden as they were saved
    std::vector<int32_t> toggled_objects_; // likewise, by ID

    abi::Ref<abi::AssetsApi> api_;
    detail::Blob blob_;
    PixelRect reached_; // `cells`, and every chunk with a patch
};

} // namespace pipit
