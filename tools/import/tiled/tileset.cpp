#include "import/tiled/importer.hpp"

namespace pipit::tools::tiled {
namespace {

constexpr int32_t max_side = abi::max_image_side;

std::optional<Vec2> read_anchor(const Node& node) {
    const size_t place = node.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                                         "right", "bottomleft", "bottom", "bottomright"});
    if (place == 0) return {};
    const size_t row = (place - 1) / 3;
    return Vec2{static_cast<float>((place - 1) % 3), static_cast<float>(row)} / 2;
}

/// Counts the tiles from the image as it is now, as Tiled does, whatever the file remembers.
void cut_into_tiles(const Node& node, ImageSize image, cooked::TilesetRecord& layout) {
    const int32_t width = node.needed("tilewidth", 1, max_side);
    const int32_t height = node.needed("tileheight", 1, max_side);
    const auto margin = static_cast<int32_t>(node.integer("margin", 0, 0, max_side));
    const auto spacing = static_cast<int32_t>(node.integer("spacing", 0, 0, max_side));
    const auto along = [&](int32_t side, int32_t tile) {
        return static_cast<uint32_t>(max((side - margin + spacing) / (tile + spacing), 0));
    };
    layout.columns = along(image.width, width);
    layout.count = layout.columns * along(image.height, height);
    layout.tile_size = {static_cast<float>(width), static_cast<float>(height)};
    layout.margin = static_cast<float>(margin);
    layout.spacing = static_cast<float>(spacing);
}

} // namespace

bool Tileset::has(uint32_t index) const {
    return index < layout.count &&
           (!image.file.empty() || (tiles.contains(index) && !tiles.at(index).image.file.empty()));
}

Vec2 Tileset::size_of(uint32_t index) const {
    return image.file.empty() ? tiles.at(index).source.size() : layout.tile_size;
}

const Tileset* Map::tileset_of(uint32_t number) const {
    auto after = tilesets.upper_bound(number);
    if (after == tilesets.begin()) return nullptr;
    --after;
    return after->second.has(number - after->first) ? &after->second : nullptr;
}

std::pair<Document, std::string> Importer::open(const Node& reference, const std::string& file, const char* what) {
    const std::string name = reference.blame([&] { return sources_.require(file, reference.value, what); });
    return {parse_document(sources_.read(name), sources_.tree.path(name).string()), name};
}

ImageFile Importer::read_image(const Node& owner, const std::string& file) {
    const Node& image = owner["image"];
    const bool element = image.type == Node::Type::object;
    if (image["data"]) image.refuse("the image is embedded in the file; save it as a PNG, and refer to that");
    const Node& path = element ? image["source"] : image;
    if (path.value.empty()) return {};
    ImageFile result{path.blame([&] { return sources_.require(file, path.value, "image"); }),
                     read_color(element ? image["trans"] : owner["transparentcolor"])};
    result.size = sources_.image_size(result.file);
    return result;
}

Tile Importer::read_tile(const Node& node, const std::string& file) {
    Tile tile{class_of(node), class_defaults(class_of(node)), read_image(node, file)};
    overlay(tile.properties, read_properties(node, file));
    if (const ImageSize size = tile.image.size; size.width > 0) {
        const int64_t x = node.integer("x", 0, 0, size.width - 1);
        const int64_t y = node.integer("y", 0, 0, size.height - 1);
        tile.source = {static_cast<float>(x), static_cast<float>(y),
                       static_cast<float>(min(node.integer("width", size.width, 1, max_side), size.width - x)),
                       static_cast<float>(min(node.integer("height", size.height, 1, max_side), size.height - y))};
    }
    uint32_t time = 0;
    for (const Node& frame : node["animation"].children) {
        time += static_cast<uint32_t>(frame.integer("duration", 0, 0, UINT32_MAX - time));
        tile.animation.push_back({static_cast<uint32_t>(frame.needed("tileid", 0, cooked::max_tile_number)), time});
    }
    for (const Node* shape : node["objectgroup"].list("objects", "object"))
        tile.shapes.push_back(read_object(*shape, file, false));
    return tile;
}

Tileset Importer::read_tileset(const Node& node, const std::string& file) {
    Tileset tileset{.name = node["name"].value, .image = read_image(node, file), .anchor = read_anchor(node)};
    cooked::TilesetRecord& layout = tileset.layout;
    const bool collection = tileset.image.file.empty();
    if (!collection) cut_into_tiles(node, tileset.image.size, layout);
    layout.offset = {node["tileoffset"].real("x"), node["tileoffset"].real("y")};
    if (node.choice("tilerendersize", {"tile", "grid"}) == 1)
        layout.fit =
            node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1 ? layout.keep_shape : layout.stretch;
    if (const Node& grid = node["grid"]; grid["orientation"].value == "isometric") {
        tileset.isometric_grid = Vec2{static_cast<float>(grid.needed("width", 1, max_side)),
                                      static_cast<float>(grid.needed("height", 1, max_side))};
    }

    if (node["tiles"].type == Node::Type::object)
        node["tiles"].refuse("it is in the JSON of Tiled 1.1; save it again in a later Tiled");
    for (const Node* tile : node.list("tiles", "tile")) {
        const auto index = static_cast<uint32_t>(tile->needed("id", 0, cooked::max_tile_number));
        if (collection) layout.count = max(layout.count, index + 1);
        if (index < layout.count) tileset.tiles[index] = read_tile(*tile, file);
    }
    for (const auto& [index, tile] : tileset.tiles) {
        for (const cooked::AnimationStep& step : tile.animation) {
            if (!tileset.has(step.number))
                node.refuse("the animation of tile {} has tile {}, which the tileset lacks; edit it in Tiled", index,
                            step.number);
        }
    }
    return tileset;
}

void Importer::add_tileset(const Node& reference, const std::string& file, uint32_t first) {
    Tileset tileset;
    if (const Node& source = reference["source"]) {
        const auto [document, name] = open(source, file, "tileset");
        const Node& root = document.root;
        if (root["source"]) root.refuse("a tileset file cannot refer to another; export the tileset again");
        if (root.name.empty() ? !root["tilewidth"] || root["layers"] : root.name != "tileset")
            root.refuse("it is not a tileset, though {} uses it as one", source.place());
        tileset = read_tileset(root, name);
        tileset.file = name;
    } else {
        tileset = read_tileset(reference, file);
    }
    if (first + tileset.layout.count > cooked::max_tile_number)
        reference.refuse("with this tileset the map passes its limit of {} tiles", cooked::max_tile_number);
    tileset.layout.first = first;
    map_.tilesets[first] = std::move(tileset);
}

} // namespace pipit::tools::tiled
