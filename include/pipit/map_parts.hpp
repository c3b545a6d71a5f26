#pragma once

// What a `Map` is made of. `Cell` and `MapTile` can be state. The rest point into the pack: they stay valid while the
// game runs, but are not state.

#include <pipit/abi/draw.hpp>
#include <pipit/detail/table.hpp>
#include <pipit/handles.hpp>

namespace pipit {

/// A column and a row of a map.
struct Cell {
    int32_t x = 0;
    int32_t y = 0;

    constexpr bool operator==(const Cell&) const = default;
    void state(auto& archive) { archive.parts(x, y); }
};

/// What a cell holds.
struct MapTile {
    uint32_t number = 0;    ///< Tiled's global ID, which counts on from 1 through the map's tilesets. 0 is empty.
    Flip flip = Flip::none; ///< On a hexagonal map, `diagonal` is a turn of 60 degrees instead.
    bool turned = false;    ///< On a hexagonal map, a turn of 120 degrees more.

    constexpr bool operator==(const MapTile&) const = default;
    constexpr explicit operator bool() const { return number != 0; }
    void state(auto& archive) { archive.parts(number, flip, turned); }
};

/// Items of a map, which are read as they are asked for. One past the end is a default item.
template <class Item>
class MapList {
public:
    struct Iterator {
        const MapList* list;
        int32_t index;

        Item operator*() const { return (*list)[index]; }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };

    MapList() = default;
    MapList(detail::Blob blob, uint32_t offset, uint32_t count) : blob_(blob), offset_(offset), count_(count) {}

    [[nodiscard]] int32_t size() const { return static_cast<int32_t>(count_); }
    Item operator[](int32_t index) const;
    [[nodiscard]] Iterator begin() const { return {this, 0}; }
    [[nodiscard]] Iterator end() const { return {this, size()}; }

private:
    detail::Blob blob_;
    uint32_t offset_ = 0;
    uint32_t count_ = 0;
};

enum class PropertyType : uint32_t { none, boolean, integer, real, text, color, file, object, group, list };

/// A custom property, or a set of them: `properties.get("speed", 40.0f)`, `properties["loot"][0].value("")`.
/// One that is absent, or of another type, gives the fallback. Integers and reals stand in for each other.
class Property {
public:
    /// As the pack holds it.
    struct Record {
        detail::Table<char> name;
        PropertyType type;
        uint32_t bits;            ///< A flag, an integer, a float or a colour.
        detail::Table<char> data; ///< Text, or else where its members' records lie.
    };

    Property() = default;
    Property(detail::Blob blob, const Record& record) : blob_(blob), record_(record) {}

    /// False if it is absent.
    explicit operator bool() const { return type() != PropertyType::none; }
    [[nodiscard]] PropertyType type() const { return record_.type; }
    [[nodiscard]] std::string_view name() const { return blob_.text(record_.name); }

    /// Only a boolean property gives its value; a number does not stand in for one.
    [[nodiscard]] bool value(bool fallback) const {
        return type() == PropertyType::boolean ? record_.bits != 0 : fallback;
    }
    /// An object property gives that object's ID, for `Map::object`.
    [[nodiscard]] int32_t value(int32_t fallback) const;
    /// An integer or a real property gives its value.
    [[nodiscard]] float value(float fallback) const;
    /// The same, so that a fallback can be written as `1.5`.
    [[nodiscard]] float value(double fallback) const { return value(static_cast<float>(fallback)); }
    /// Only a colour property gives its value.
    [[nodiscard]] Color value(Color fallback) const;
    /// A file property gives its path within `assets/`, whatever folder the map is in. A colour gives its text.
    [[nodiscard]] std::string_view value(std::string_view fallback) const;
    [[nodiscard]] std::string_view value(const char* fallback) const { return value(std::string_view(fallback)); }

    /// The members of a set or a class, or the items of a list.
    [[nodiscard]] MapList<Property> members() const;
    /// The member of that name. If there is none, the result is false, and gives every fallback.
    Property operator[](std::string_view member) const;
    /// An item of a list, from 0. If there is none, the result is false.
    Property operator[](int32_t index) const;
    /// A member's value, as the type of `fallback`.
    [[nodiscard]] auto get(std::string_view member, auto fallback) const { return (*this)[member].value(fallback); }

private:
    detail::Blob blob_;
    Record record_{};
};

enum class ObjectShape : uint32_t { rectangle, ellipse, capsule, point, polygon, polyline, tile, text };

/// An object from an object layer, with what its template, its tile and its class give it. Places are in the map's
/// units, with its layer's offset added.
struct MapObject {
    int32_t id = 0;
    std::string_view name;
    std::string_view type; ///< Its class.
    int32_t layer = -1;
    ObjectShape shape = ObjectShape::point; ///< On an isometric map, rectangles and ellipses are polygons.
    Vec2 at;                                ///< The point that Tiled shows as its position, and turns it about.
    Rect area;                              ///< Around it, from `at`, before it is turned.
    float angle = 0;
    bool visible = false; ///< As it was saved.
    MapTile tile;
    MapList<Vec2> points; ///< The corners of a polygon or a polyline, turned and in place.
    std::string_view text;
    Property properties;

    /// False if it was not found.
    explicit operator bool() const { return layer >= 0; }
    /// The middle of `area`, turned and in place.
    [[nodiscard]] Vec2 center() const { return at + rotated(area.center(), angle); }
    /// Before it is turned.
    [[nodiscard]] Vec2 size() const { return area.size(); }
    /// The upright box around it.
    [[nodiscard]] Rect bounds() const;
};

enum class LayerKind : uint32_t { none, tiles, objects, image, group };

/// A layer, with its groups' offsets, parallax, tints and visibility applied.
struct MapLayer {
    std::string_view name;
    std::string_view type; ///< Its class.
    LayerKind kind = LayerKind::none;
    int32_t group = -1; ///< The layer that holds it, if any.
    bool visible = false;
    Vec2 offset;
    Vec2 parallax{1, 1};
    Color tint = colors::white; ///< With its opacity.
    MapList<MapObject> objects;
    Property properties;
};

/// What a tileset says of a tile.
struct TileInfo {
    Image image;
    Rect source;
    std::string_view type; ///< Its class.
    Property properties;
};

/// A piece of what a map makes solid.
struct MapSolid {
    std::span<const Vec2> points; ///< A convex polygon, clockwise, or the two ends of a line. They last for one call.
    bool one_way = false;         ///< It stops only what comes down onto it.
    int32_t layer = -1;           ///< Of its tile, or -1 for the shape of an object.
    Cell cell;
};

template <>
Vec2 MapList<Vec2>::operator[](int32_t index) const;
template <>
Property MapList<Property>::operator[](int32_t index) const;
template <>
MapObject MapList<MapObject>::operator[](int32_t index) const;

} // namespace pipit
