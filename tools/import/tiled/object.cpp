#include "import/tiled/importer.hpp"
#include "support/text.hpp"

namespace pipit::tools::tiled {
namespace {

std::vector<Vec2> read_points(const Node& node) {
    std::vector<Vec2> points;
    if (node.type == Node::Type::array) {
        for (const Node& point : node.children) points.push_back({point.real("x"), point.real("y")});
        return points;
    }
    const Names numbers = split(node["points"].value, " ,\n\t");
    for (size_t i = 0; i < numbers.size(); i += 2) {
        const auto x = parse_number(numbers[i], -1e8, 1e8);
        const auto y = parse_number(i + 1 < numbers.size() ? numbers[i + 1] : "", -1e8, 1e8);
        if (!x || !y) node.refuse("`points` must be pairs of numbers, such as 0,0 16,8");
        points.push_back({static_cast<float>(*x), static_cast<float>(*y)});
    }
    return points;
}

void read_text_style(const Node& node, Object& object) {
    object.text = node["text"] ? node["text"].value : node.value;
    object.text_size = node.real("pixelsize", 16);
    object.text_color = read_color(node["color"]).value_or(colors::black);
    object.text_wraps = node.flag("wrap");
    object.text_anchor = static_cast<uint16_t>(node.choice("halign", {"left", "center", "right", "justify"}) % 3 +
                                               node.choice("valign", {"top", "center", "bottom"}) * 3);
}

MapTile own_tile(const Node& node) {
    return tile_of(static_cast<uint32_t>(node.integer("gid", 0, 0, UINT32_MAX)), false);
}

} // namespace

/// Sets what the node gives, and leaves the rest as a template had it.
void Importer::apply_object(const Node& node, const std::string& file, Object& object) {
    if (node["name"]) object.name = node["name"].value;
    if (!class_of(node).empty()) object.type = class_of(node);
    object.at = {node.real("x"), node.real("y")};
    object.size = {node.real("width", object.size.x), node.real("height", object.size.y)};
    object.degrees = node.real("rotation", object.degrees);
    object.visible = node.flag("visible", object.visible);
    object.opacity = node.real("opacity", object.opacity);
    overlay(object.properties, read_properties(node, file));

    using enum ObjectShape;
    for (const auto& [name, shape] : {std::pair("ellipse", ellipse),
                                      {"capsule", capsule},
                                      {"point", point},
                                      {"polygon", polygon},
                                      {"polyline", polyline},
                                      {"text", text}}) {
        const Node& mark = node[name];
        if (!mark || (mark.type == Node::Type::boolean && mark.value == "false")) continue;
        object.shape = shape;
        if (shape == polygon || shape == polyline) object.points = read_points(mark);
        if (shape == text) read_text_style(mark, object);
    }
}

uint32_t Importer::adopt_tileset(const Node& reference, const std::string& file) {
    const std::string source = sources_.find(sources_.tree.resolve(file, reference["source"].value));
    uint32_t free = 1;
    for (const auto& [first, tileset] : map_.tilesets) {
        if (!source.empty() && tileset.file == source) return first;
        free = first + max(tileset.layout.count, 1u);
    }
    add_tileset(reference, file, free);
    return free;
}

const Object& Importer::read_template(const Node& reference, const std::string& file, bool may_be_tile) {
    const std::pair key(file + '\n' + reference.value, may_be_tile);
    if (const auto known = templates_.find(key); known != templates_.end()) return known->second;

    const auto [document, name] = open(reference, file, "template");
    const Node& node = document.root["object"];
    if (!node) document.root.refuse("it is not a template, though {} uses it as one", reference.place());
    if (node["template"]) node.refuse("a template cannot be made from a template; detach it in Tiled");
    Object object;
    apply_object(node, name, object);
    if (may_be_tile) object.tile = own_tile(node);
    if (object.tile) {
        const Node& tileset = document.root["tileset"];
        if (!tileset["source"]) node.refuse("a template's tile must come from a tileset file");
        const uint32_t first = adopt_tileset(tileset, name);
        const uint32_t index = object.tile.number - static_cast<uint32_t>(tileset.needed("firstgid", 1, INT32_MAX));
        if (!map_.tilesets.at(first).has(index))
            node.refuse("its tile is not in its tileset; choose the tile again in Tiled");
        object.tile.number = first + index;
    }
    return templates_[key] = std::move(object);
}

Object Importer::read_object(const Node& node, const std::string& file, bool may_be_tile) {
    Object object = node["template"] ? read_template(node["template"], file, may_be_tile) : Object{};
    object.id = static_cast<int32_t>(node.integer("id", 0, 0, INT32_MAX));
    apply_object(node, file, object);
    if (may_be_tile && own_tile(node)) object.tile = own_tile(node);

    Properties inherited;
    if (object.tile) {
        const Tileset* tileset = map_.tileset_of(object.tile.number);
        if (!tileset)
            node.refuse("the object has tile {}, which no tileset has; choose its tile again in Tiled",
                        object.tile.number);
        const uint32_t index = object.tile.number - tileset->layout.first;
        object.shape = ObjectShape::tile;
        if (object.size.x == 0) object.size.x = tileset->size_of(index).x;
        if (object.size.y == 0) object.size.y = tileset->size_of(index).y;
        if (const auto tile = tileset->tiles.find(index); tile != tileset->tiles.end()) {
            if (object.type.empty()) object.type = tile->second.type;
            inherited = tile->second.properties;
        }
    }
    overlay(inherited, object.properties);
    overlay(object.properties = class_defaults(object.type), inherited);
    return object;
}

} // namespace pipit::tools::tiled
