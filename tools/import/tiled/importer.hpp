#pragma once

// The formats are those of the TMX and JSON references in Tiled's manual.

#include "import/tiled/model.hpp"

namespace pipit::tools::tiled {

/// Reads one map. Each function that takes a `file` resolves paths from that file.
class Importer {
public:
    Importer(std::string file, Sources& sources) : file_(std::move(file)), sources_(sources) {}

    Map read(const Node& root);

private:
    // map.cpp
    void read_grid(const Node& root);
    void read_layers(const Node& parent, int32_t group);
    void read_layer(const Node& node, LayerKind kind, int32_t group);
    void read_cells(const Node& node, Layer& layer);
    void read_block(const Node& data, const Node& format, const PixelRect& cells, Layer& layer);

    // tileset.cpp
    /// Parses a file that a node refers to. Returns its name too.
    std::pair<Document, std::string> open(const Node& reference, const std::string& file, const char* what);
    void add_tileset(const Node& reference, const std::string& file, uint32_t first);
    Tileset read_tileset(const Node& node, const std::string& file);
    Tile read_tile(const Node& node, const std::string& file);
    ImageFile read_image(const Node& owner, const std::string& file);

    // object.cpp
    /// A tile's shapes cannot be tiles, which keeps tilesets and templates from leading back to each other.
    Object read_object(const Node& node, const std::string& file, bool may_be_tile);
    void apply_object(const Node& node, const std::string& file, Object& object);
    const Object& read_template(const Node& reference, const std::string& file, bool may_be_tile);
    /// The first number that a template's tileset has in the map, which gains it if need be.
    uint32_t adopt_tileset(const Node& reference, const std::string& file);

    // properties.cpp
    void read_project();
    /// Those that `owner` lists itself.
    Properties read_properties(const Node& owner, const std::string& file);
    /// The same, over the defaults of its class.
    Properties read_classed(const Node& owner, const std::string& file);
    Property read_property(const Node& node, const std::string& file);
    Property read_member(const Node& value, const Property* model, const std::string& file);
    void set_value(Property& property, const Node& value, const std::string& file);
    const Properties& class_defaults(const std::string& name);

    std::string file_;
    Sources& sources_;
    Map map_;
    uint64_t cell_count_ = 0;
    std::map<std::pair<std::string, bool>, Object> templates_;
    Document project_;
    std::string project_file_;
    std::map<std::string, const Node*> classes_;
    std::map<std::string, std::optional<Properties>> defaults_; ///< Empty while they are being read.
    int class_depth_ = 0;
};

/// Lays properties over others. The members of a class are laid over its members in turn.
void overlay(Properties& under, const Properties& over);
/// An object's or a tile's class, which Tiled 1.9 alone called `class`.
[[nodiscard]] const std::string& class_of(const Node& node);
/// A colour as #RRGGBB or #AARRGGBB, with or without the #.
[[nodiscard]] std::optional<Color> read_color(const Node& node);
/// A global ID, with Tiled's flags in its top four bits.
[[nodiscard]] constexpr MapTile tile_of(uint32_t gid, bool hexagonal) {
    const auto flag = [gid](int bit, Flip flip) { return (gid >> bit & 1) != 0 ? flip : Flip::none; };
    return {gid & 0x0fffffff, flag(31, Flip::x) | flag(30, Flip::y) | flag(29, Flip::diagonal),
            hexagonal && (gid >> 28 & 1) != 0};
}

} // namespace pipit::tools::tiled
