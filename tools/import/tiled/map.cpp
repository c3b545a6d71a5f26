#include <charconv>

#include "import/compression.hpp"
#include "import/tiled/importer.hpp"

namespace pipit::tools::tiled {
namespace {

using cooked::max_cell;
using cooked::Orientation;

/// In all the layers of a map. A side counts as at least a chunk's, since a thin layer takes that much room.
constexpr uint64_t max_cells = 1 << 27;

std::vector<uint32_t> parse_csv(std::string_view text) {
    std::vector<uint32_t> numbers;
    const char* const end = text.data() + text.size();
    for (const char* next = text.data(); next != end;) {
        if (*next == ',' || *next == ' ' || *next == '\n' || *next == '\r' || *next == '\t') {
            ++next;
            continue;
        }
        const auto [after, error] = std::from_chars(next, end, numbers.emplace_back());
        if (error != std::errc()) fail("cell {} of its data is not a tile's number", numbers.size());
        next = after;
    }
    return numbers;
}

/// The cells from a node's x, y, width and height.
PixelRect read_area(const Node& node) {
    const auto x = static_cast<int32_t>(node.integer("x", 0, -max_cell, max_cell));
    const auto y = static_cast<int32_t>(node.integer("y", 0, -max_cell, max_cell));
    return {x, y, x + node.needed("width", 0, max_cell - x), y + node.needed("height", 0, max_cell - y)};
}

LayerKind layer_kind(std::string_view word) {
    if (word == "layer" || word == "tilelayer") return LayerKind::tiles;
    if (word == "objectgroup") return LayerKind::objects;
    if (word == "imagelayer") return LayerKind::image;
    return word == "group" ? LayerKind::group : LayerKind::none;
}

} // namespace

void Importer::read_grid(const Node& root) {
    enum : size_t { orthogonal, isometric, staggered, hexagonal };
    const size_t orientation = root.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal"});
    int32_t width = root.needed("tilewidth", orientation >= staggered ? 2 : 1, abi::max_image_side);
    int32_t height = root.needed("tileheight", orientation >= staggered ? 2 : 1, abi::max_image_side);
    const auto pair = [](int32_t x, int32_t y) { return Vec2{static_cast<float>(x), static_cast<float>(y)}; };
    cooked::Grid& grid = map_.grid;
    grid.step = grid.cell_size = pair(width, height);
    if (orientation == orthogonal) {
        const size_t order = root.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
        map_.upwards = order % 2 == 1;
        map_.leftwards = order >= 2;
    } else if (orientation == isometric) {
        grid.orientation = Orientation::isometric;
        grid.step = grid.cell_size / 2;
        grid.origin.x = floor(static_cast<float>(map_.cells.bottom) * grid.step.x) - grid.step.x;
    } else {
        // Tiled rounds these cells down to even sizes.
        width &= ~1;
        height &= ~1;
        const bool columns = root.choice("staggeraxis", {"y", "x"}) == 1;
        const auto side = static_cast<int32_t>(
            orientation == hexagonal ? root.integer("hexsidelength", 0, 0, abi::max_image_side) : 0);
        grid.orientation = columns ? Orientation::staggered_columns : Orientation::staggered_rows;
        grid.parity = static_cast<uint32_t>(root.choice("staggerindex", {"odd", "even"}));
        map_.shortfall = columns ? pair(side & 1, 0) : pair(0, side & 1);
        grid.hexagonal = orientation == hexagonal;
        grid.cell_size = pair(width, height);
        grid.step = columns ? pair((width - side) / 2 + side, height / 2) : pair(width / 2, (height - side) / 2 + side);
    }
}

void Importer::read_block(const Node& data, const Node& format, const PixelRect& cells, Layer& layer) {
    const auto area = [&cells](int32_t least) {
        return static_cast<uint64_t>(max(cells.width(), least)) * static_cast<uint64_t>(max(cells.height(), least));
    };
    cell_count_ += area(cooked::chunk_side);
    if (cell_count_ > max_cells)
        format.refuse("with the layer '{}' the map passes its limit of {} cells; make it smaller, or split it",
                      layer.name, max_cells);
    const uint64_t count = area(0);
    if (data.type == Node::Type::array && !data.children.empty())
        data.children[0].refuse("'{:.40}' is not a tile's number", data.children[0].value);
    const Node& blamed = data ? data : format;
    const bool base64 = format.choice("encoding", {"csv", "base64"}) == 1;
    const size_t compression = format.choice("compression", {"", "zlib", "gzip", "zstd"});

    Bytes bytes;
    std::vector<uint32_t> numbers;
    blamed.blame([&] {
        if (!base64) numbers = parse_csv(data.value);
        if (base64) bytes = decode_base64(data.value);
        if (base64 && compression != 0) bytes = (compression == 3 ? unzstd_exactly : inflate_exactly)(bytes, 4 * count);
    });
    const ByteView gids = base64 ? bytes : std::as_bytes(std::span(numbers.empty() ? data.numbers : numbers));
    if (gids.size() != 4 * count)
        blamed.refuse("the layer '{}' has {} cells, but its size of {}x{} needs {}; save the map again", layer.name,
                      gids.size() / 4, cells.width(), cells.height(), count);

    const std::byte* next = gids.data();
    uint32_t checked = 0;
    for (Cell cell{0, cells.top}; cell.y < cells.bottom; ++cell.y) {
        Chunk* chunk = nullptr;
        for (cell.x = cells.left; cell.x < cells.right; ++cell.x, next += 4) {
            uint32_t gid = 0;
            std::memcpy(&gid, next, sizeof gid);
            const MapTile tile = tile_of(gid, map_.grid.hexagonal != 0);
            if (cell.x % cooked::chunk_side == 0) chunk = nullptr;
            if (!tile) continue;
            if (std::exchange(checked, tile.number) != tile.number && !map_.tileset_of(tile.number))
                blamed.refuse(
                    "cell {},{} of the layer '{}' has tile {}, which no tileset has; erase or repaint it in Tiled",
                    cell.x, cell.y, layer.name, tile.number);
            if (!chunk) chunk = &layer.chunks[cooked::chunk_key(cell)];
            (*chunk)[cooked::place_in_chunk(cell)] = cooked::packed(tile);
        }
    }
}

void Importer::read_cells(const Node& node, Layer& layer) {
    const Node& data = node["data"];
    const bool xml = data.type == Node::Type::object;
    const Node& format = xml ? data : node;
    const std::vector<const Node*> chunks = format.list("chunks", "chunk");
    for (const Node* chunk : chunks) read_block(xml ? *chunk : (*chunk)["data"], format, read_area(*chunk), layer);
    const bool blank = data.numbers.empty() && data.value.find_first_not_of(" \t\n") == data.value.npos;
    if (chunks.empty() && !(blank && map_.infinite)) read_block(data, format, read_area(node), layer);
}

void Importer::read_layer(const Node& node, LayerKind kind, int32_t group) {
    Layer layer{node["name"].value, node["class"].value, kind, group};
    layer.visible = node.flag("visible", true);
    layer.offset = {node.real("offsetx"), node.real("offsety")};
    // Before Tiled 0.15, an image layer's offset was its position.
    if (kind == LayerKind::image && !node["offsetx"] && !node["offsety"])
        layer.offset = {node.real("x"), node.real("y")};
    layer.parallax = {node.real("parallaxx", 1), node.real("parallaxy", 1)};
    // Tiled shows no tint if the # is missing.
    const Color tint = node["tintcolor"].value.starts_with('#') ? *read_color(node["tintcolor"]) : colors::white;
    const float opacity = clamp(node.real("opacity", 1), 0.0f, 1.0f);
    layer.tint = {tint.r / 255.0f, tint.g / 255.0f, tint.b / 255.0f, tint.a / 255.0f * opacity};
    layer.blend = static_cast<Blend>(node.choice("mode", {"normal", "add", "multiply"}));
    layer.properties = read_classed(node, file_);
    if (group >= 0) {
        const Layer& outer = map_.layers[group];
        layer.offset += outer.offset;
        layer.parallax = layer.parallax * outer.parallax;
        for (size_t i = 0; i < layer.tint.size(); ++i) layer.tint[i] *= outer.tint[i];
    }

    if (kind == LayerKind::tiles) read_cells(node, layer);
    if (kind == LayerKind::image) {
        layer.image = read_image(node, file_);
        layer.repeat_x = node.flag("repeatx");
        layer.repeat_y = node.flag("repeaty");
    }
    if (kind == LayerKind::objects) {
        layer.sorted_by_y = node.choice("draworder", {"topdown", "index"}) == 0;
        for (const Node* object : node.list("objects", "object"))
            layer.objects.push_back(read_object(*object, file_, true));
    }
    const auto index = static_cast<int32_t>(map_.layers.size());
    map_.layers.push_back(std::move(layer));
    if (kind == LayerKind::group) read_layers(node, index);
    map_.layers[index].end = static_cast<int32_t>(map_.layers.size());
}

void Importer::read_layers(const Node& parent, int32_t group) {
    const bool json = parent["layers"].type == Node::Type::array;
    for (const Node& node : json ? parent["layers"].children : parent.children) {
        const LayerKind kind = layer_kind(json ? node["type"].value : node.name);
        if (json && kind == LayerKind::none) node.refuse("'{:.40}' is not a type of layer", node["type"].value);
        if (kind != LayerKind::none) read_layer(node, kind, group);
    }
}

Map Importer::read(const Node& root) {
    map_.infinite = root.flag("infinite");
    map_.cells = {0, 0, root.needed("width", 0, max_cell), root.needed("height", 0, max_cell)};
    read_grid(root);
    read_project();
    map_.background = read_color(root["backgroundcolor"]).value_or(colors::transparent);
    map_.parallax_origin = {root.real("parallaxoriginx"), root.real("parallaxoriginy")};
    map_.properties = read_classed(root, file_);
    for (const Node* tileset : root.list("tilesets", "tileset"))
        add_tileset(*tileset, file_, static_cast<uint32_t>(tileset->needed("firstgid", 1, cooked::max_tile_number)));
    read_layers(root, -1);

    // Files from before Tiled 0.11, and from some other editors, give objects no IDs.
    int32_t spare_id = INT32_MAX;
    for (Layer& layer : map_.layers) {
        for (Object& object : layer.objects) object.id = object.id != 0 ? object.id : spare_id--;
    }
    if (map_.infinite) {
        PixelRect used;
        for (const Layer& layer : map_.layers) {
            for (const auto& [key, chunk] : layer.chunks) used = cooked::united(used, cooked::chunk_cells(key));
        }
        map_.cells = used.empty() ? PixelRect{0, 0, 1, 1} : used;
    }
    return std::move(map_);
}

bool is_map(const Node& root) {
    if (!root.name.empty()) return root.name == "map";
    return root["layers"].type == Node::Type::array && root["tilewidth"] && root["orientation"];
}

Map import_map(const Node& root, const std::string& file, Sources& sources) {
    return Importer(file, sources).read(root);
}

} // namespace pipit::tools::tiled
