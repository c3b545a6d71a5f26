#pragma once

// A Tiled map as it was saved, with its tilesets, templates and classes filled in. Lengths are in Tiled's pixels.

#include <map>

#include "import/document.hpp"
#include "import/sources.hpp"
#include "kit/map/format.hpp"

namespace pipit::tools::tiled {

struct Property {
    std::string name;
    PropertyType type = PropertyType::none;
    uint32_t bits = 0;
    std::string text;
    std::vector<Property> members;
};
/// Sorted by name.
using Properties = std::vector<Property>;

/// Null if there is none of that name.
[[nodiscard]] const Property* find(const Properties& properties, std::string_view name);

struct Object {
    int32_t id = 0;
    std::string name;
    std::string type;
    ObjectShape shape = ObjectShape::rectangle;
    Vec2 at;
    Vec2 size;
    float degrees = 0;
    bool visible = true;
    float opacity = 1;
    MapTile tile;
    std::vector<Vec2> points;
    std::string text;
    float text_size = 16;
    Color text_color = colors::black;
    uint16_t text_anchor = 0; ///< One of the first nine of `Anchor`.
    bool text_wraps = false;
    Properties properties;
};

struct ImageFile {
    std::string file; ///< Empty if there is none.
    std::optional<Color> key;
    ImageSize size;
};

struct Tile {
    std::string type;
    Properties properties;
    ImageFile image; ///< In a collection.
    Rect source;
    std::vector<cooked::AnimationStep> animation; ///< With numbers from 0, within the tileset.
    std::vector<Object> shapes;
};

struct Tileset {
    std::string name;
    std::string file; ///< Empty if it is embedded.
    cooked::TilesetRecord layout{};
    ImageFile image;
    std::optional<Vec2> anchor;         ///< Of a tile object, as a fraction of its size.
    std::optional<Vec2> isometric_grid; ///< The cell that its shapes were drawn on, if that is isometric.
    std::map<uint32_t, Tile> tiles;

    [[nodiscard]] bool has(uint32_t index) const;
    [[nodiscard]] Vec2 size_of(uint32_t index) const;
};

using Chunk = std::array<uint32_t, size_t{cooked::chunk_side} * cooked::chunk_side>;

/// Its offset, parallax and tint include those of its groups.
struct Layer {
    std::string name;
    std::string type;
    LayerKind kind = LayerKind::group;
    int32_t group = -1;
    int32_t end = 0;
    bool visible = true;
    Vec2 offset;
    Vec2 parallax{1, 1};
    std::array<float, 4> tint{1, 1, 1, 1};
    Blend blend = Blend::normal;
    Properties properties;
    std::map<uint32_t, Chunk> chunks; ///< Packed tiles, by `chunk_key`.
    std::vector<Object> objects;
    bool sorted_by_y = true;
    ImageFile image;
    bool repeat_x = false;
    bool repeat_y = false;
};

struct Map {
    cooked::Grid grid{};
    PixelRect cells;
    Vec2
        shortfall; ///< Of Tiled's bounds, which drop a pixel when the slopes of a hexagon do not share its size evenly.
    bool infinite = false;
    bool leftwards = false;
    bool upwards = false;
    Color background = colors::transparent;
    Vec2 parallax_origin;
    Properties properties;
    std::map<uint32_t, Tileset> tilesets; ///< By their first numbers.
    std::vector<Layer> layers;

    /// Null if no tileset has that tile.
    [[nodiscard]] const Tileset* tileset_of(uint32_t number) const;
};

/// False for some other kind of XML or JSON.
[[nodiscard]] bool is_map(const Node& root);
/// Reads the map whose name is `file`.
[[nodiscard]] Map import_map(const Node& root, const std::string& file, Sources& sources);

} // namespace pipit::tools::tiled
