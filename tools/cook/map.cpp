#include "cook/map.hpp"

#include <algorithm>
#include <bit>

#include "cook/blob_writer.hpp"
#include "cook/map_shapes.hpp"
#include "kit/map/reader.hpp"

namespace pipit::tools {
namespace {

using cooked::Solidity;
using cooked::Table;
using Pieces = std::vector<std::pair<Outline, Solidity>>;

/// What a class of `solid` or `one_way`, or a flag with one of those names, asks for.
Solidity solidity_of(std::string_view type, const tiled::Properties& properties) {
    const auto flag = [&](std::string_view name) -> std::optional<bool> {
        const tiled::Property* property = tiled::find(properties, name);
        if (property && property->type == PropertyType::boolean) return property->bits != 0;
        return type == name ? std::optional(true) : std::nullopt;
    };
    if (flag("one_way") == true) return Solidity::one_way;
    const std::optional<bool> solid = flag("solid");
    return !solid ? Solidity::unset : *solid ? Solidity::solid : Solidity::none;
}

Solidity first_set(Solidity own, Solidity outer) { return own != Solidity::unset ? own : outer; }

/// Like `box_of`, for boxes.
Rect joined(const Rect& a, const Rect& b) {
    return box_of(Outline{a.corner(), {a.right(), a.bottom()}, b.corner(), {b.right(), b.bottom()}});
}

Transform turned_at(Vec2 at, float degrees) {
    return Transform::translation(at) * Transform::rotation(radians(degrees));
}

/// The size that Tiled gives to a map's cells.
Rect bounds_of(const tiled::Map& map) {
    const cooked::Grid& grid = map.grid;
    const PixelRect& cells = map.cells;
    using enum cooked::Orientation;
    PixelRect spots = grid.spots_around(cells);
    if (grid.orientation == isometric) {
        spots = {spots.left + 1, spots.top, spots.right, spots.bottom - 1};
    } else if (grid.orientation == staggered_rows && cells.height() == 1) {
        --spots.right;
    } else if (grid.orientation == staggered_columns && cells.width() == 1) {
        --spots.bottom;
    }
    const Vec2 corner = grid.corner_of({spots.left, spots.top});
    const Vec2 spread{static_cast<float>(spots.width() - 1), static_cast<float>(spots.height() - 1)};
    const Vec2 size = spread * grid.step + grid.cell_size - map.shortfall;
    return {corner.x, corner.y, size.x, size.y};
}

class Writer {
public:
    Writer(const tiled::Map& map, Sources& sources) : map_(map), sources_(sources) {}

    Cooked write() {
        header_ = {.grid = map_.grid,
                   .bounds = bounds_of(map_),
                   .cells = map_.cells,
                   .infinite = map_.infinite,
                   .leftwards = map_.leftwards,
                   .upwards = map_.upwards,
                   .background = map_.background,
                   .parallax_origin = map_.parallax_origin,
                   .properties = add_properties(map_.properties)};
        header_.reach = header_.solid_reach = {0, 0, map_.grid.cell_size.x, map_.grid.cell_size.y};
        add_tilesets();
        add_layers();
        std::vector<Table<char>> images;
        images.reserve(images_.size());
        for (const auto& [file, name] : images_) images.push_back(blob_.add(name));
        header_.images = blob_.add(images);
        cooked_.products.push_back({abi::AssetKind::map, blob_.finish(header_)});
        return std::move(cooked_);
    }

private:
    /// Text that the game may show.
    Table<char> add_text(const std::string& text) {
        if (std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; })) cooked_.text += text;
        return blob_.add(text);
    }

    cooked::Properties add_properties(const tiled::Properties& properties) {
        std::vector<Property::Record> records;
        for (const tiled::Property& property : properties) {
            const cooked::Properties members = add_properties(property.members);
            records.push_back(
                {blob_.add(property.name), property.type, property.bits,
                 members.count > 0 ? Table<char>{members.offset, members.count} : add_text(property.text)});
        }
        return blob_.add(records);
    }

    uint32_t add_image(const tiled::ImageFile& image) {
        if (image.file.empty()) return 0;
        std::string& name = images_[{image.file, image.key ? std::bit_cast<int32_t>(*image.key) : 0}];
        if (name.empty()) name = use_image(cooked_, sources_, image.file, image.key);
        return name_id(name);
    }

    /// Grows `reach` to hold a part of a tile's picture, however the tile is flipped or turned.
    void extend(Rect& reach, const TileArt& art, const Rect& part) const {
        for (uint32_t bits = 0; bits < (map_.grid.hexagonal ? 16 : 8); ++bits)
            reach = joined(reach, box_of(mapped(corners_of(part), art.placed(cooked::unpacked(bits), map_.grid))));
    }

    TileArt measure_art(const cooked::TilesetRecord& tileset, Vec2 size) {
        const Rect whole{0, 0, size.x, size.y};
        const TileArt art = stand_on_cell(0, whole, tileset, map_.grid.cell_size);
        extend(header_.reach, art, whole);
        return art;
    }

    /// The convex pieces of a tile's shapes, in its picture's pixels.
    static Pieces tile_solids(const tiled::Tileset& tileset, uint32_t index) {
        Transform projection;
        if (const std::optional<Vec2> cell = tileset.isometric_grid)
            projection = isometric_projection(*cell, {cell->x / 2, tileset.size_of(index).y - cell->y});
        Pieces solids;
        for (const tiled::Object& shape : tileset.tiles.at(index).shapes) {
            const Solidity solidity = solidity_of(shape.type, shape.properties);
            if (solidity == Solidity::none) continue;
            const Transform place =
                turned_at(projection.point(shape.at), shape.degrees) * Transform{projection.x_axis, projection.y_axis};
            const auto cut = [&] {
                return convex_pieces(mapped(outline_of(shape), place), shape.shape != ObjectShape::polyline);
            };
            for (Outline& piece :
                 at_place(fmt::format("a shape of tile {} in the tileset '{}'", index, tileset.name), cut))
                solids.emplace_back(std::move(piece), solidity);
        }
        return solids;
    }

    cooked::TileRecord add_tile(const tiled::Tileset& tileset, uint32_t index, const tiled::Tile& tile) {
        const TileArt art = measure_art(tileset.layout, tileset.size_of(index));
        std::vector<cooked::AnimationStep> steps = tile.animation;
        for (cooked::AnimationStep& step : steps) step.number += tileset.layout.first;
        std::vector<cooked::Solid> shapes;
        for (const auto& [piece, solidity] : tile_solids(tileset, index)) {
            shapes.push_back({blob_.add(piece), solidity});
            extend(header_.solid_reach, art, box_of(piece));
        }
        const Solidity solidity = solidity_of(tile.type, tile.properties);
        if (!shapes.empty() || solidity >= Solidity::solid) solid_tiles_ = true;
        return {tileset.layout.first + index,
                add_image(tile.image),
                tile.source,
                blob_.add(tile.type),
                add_properties(tile.properties),
                blob_.add(steps),
                blob_.add(shapes),
                shapes.empty() && !tile.shapes.empty() ? Solidity::none : solidity};
    }

    void add_tilesets() {
        std::vector<cooked::TilesetRecord> tilesets;
        std::vector<cooked::TileRecord> tiles;
        for (const auto& [first, tileset] : map_.tilesets) {
            cooked::TilesetRecord& record = tilesets.emplace_back(tileset.layout);
            record.name = blob_.add(tileset.name);
            record.image = add_image(tileset.image);
            if (record.image != 0) measure_art(record, record.tile_size);
            for (const auto& [index, tile] : tileset.tiles) {
                if (map_.tileset_of(first + index) == &tileset) tiles.push_back(add_tile(tileset, index, tile));
            }
        }
        const uint32_t numbers = tilesets.empty() ? 0 : tilesets.back().first + tilesets.back().count;
        header_.cell_bytes = cooked::packed({numbers}) <= UINT16_MAX ? 2 : 3;
        header_.tilesets = blob_.add(tilesets);
        header_.tiles = blob_.add(tiles);
    }

    Table<cooked::ChunkSlot> add_chunks(const std::map<uint32_t, tiled::Chunk>& chunks) {
        if (chunks.empty()) return {};
        std::vector<cooked::ChunkSlot> slots(std::bit_ceil(2 * chunks.size()));
        Bytes cells;
        for (const auto& [key, chunk] : chunks) {
            cells.resize(chunk.size() * header_.cell_bytes + 1);
            for (size_t i = 0; i < chunk.size(); ++i) std::memcpy(&cells[i * header_.cell_bytes], &chunk[i], 3);
            cells.pop_back();
            size_t slot = cooked::first_slot(key, static_cast<uint32_t>(slots.size()));
            while (slots[slot].offset != 0) slot = (slot + 1) % slots.size();
            slots[slot] = {key, blob_.add(cells).offset};
        }
        return blob_.add(slots);
    }

    Table<cooked::Run> add_runs(std::span<const cooked::Item> items) {
        // With runs as long as they are many, a search tests about twice the root of the number of items.
        const auto length = static_cast<size_t>(max(sqrt(static_cast<float>(items.size())), 16.0f));
        std::vector<cooked::Run> runs;
        for (size_t first = 0; first < items.size(); first += length) {
            const auto some = items.subspan(first, min(length, items.size() - first));
            Rect bounds = some[0].bounds;
            for (const cooked::Item& item : some) bounds = joined(bounds, item.bounds);
            runs.push_back({bounds, blob_.add(some)});
        }
        return blob_.add(runs);
    }

    /// Where a tile object's picture lies, from its position.
    [[nodiscard]] Rect picture_area(const tiled::Object& object) const {
        const tiled::Tileset& tileset = *map_.tileset_of(object.tile.number);
        const bool isometric = map_.grid.orientation == cooked::Orientation::isometric;
        const Vec2 own = tileset.size_of(object.tile.number - tileset.layout.first);
        Vec2 scale = object.size / own;
        if (tileset.layout.fit == tileset.layout.keep_shape) scale.x = scale.y = min(scale.x, scale.y);
        const Vec2 anchor = tileset.anchor.value_or(Vec2{isometric ? 0.5f : 0, 1});
        return Rect::around(object.size * (Vec2{0.5f, 0.5f} - anchor) + tileset.layout.offset * scale,
                            tileset.layout.fit == tileset.layout.keep_shape ? own * scale : object.size);
    }

    /// The shapes of a tile object's tile, if it has any, and otherwise its own outline. `place` is the object's.
    [[nodiscard]] Pieces object_solids(const tiled::Object& object, const Outline& own, const Transform& place) const {
        const tiled::Tileset* tileset = map_.tileset_of(object.tile.number);
        const uint32_t index = tileset ? object.tile.number - tileset->layout.first : 0;
        Pieces pieces = tileset && tileset->tiles.contains(index) ? tile_solids(*tileset, index) : Pieces();
        if (pieces.empty()) {
            for (Outline& piece : convex_pieces(mapped(own, place), object.shape != ObjectShape::polyline))
                pieces.emplace_back(std::move(piece), Solidity::unset);
            return pieces;
        }
        const Rect area = box_of(own);
        const Vec2 size = tileset->size_of(index);
        const TileArt art{0, {0, 0, size.x, size.y}, area.size() / size, {area.x, area.bottom()}};
        const Transform whole = place * art.placed(object.tile, {});
        for (auto& [piece, solidity] : pieces) {
            piece = mapped(piece, whole);
            if (whole.determinant() < 0) std::ranges::reverse(piece);
        }
        return pieces;
    }

    /// An object with a class of its own is left for the game to spawn.
    void add_solids(const tiled::Object& object, const Outline& own, const Transform& place, Solidity of_layer) {
        const Solidity solidity = first_set(solidity_of(object.type, object.properties), of_layer);
        const bool plain = object.type.empty() || solidity_of(object.type, {}) != Solidity::unset;
        if (solidity < Solidity::solid || !plain || object.shape == ObjectShape::text) return;
        const auto cut = [&] { return object_solids(object, own, place); };
        for (const auto& [piece, of_piece] : at_place(fmt::format("object {}", object.id), cut)) {
            solid_items_.push_back({box_of(piece), static_cast<uint32_t>(solids_.size())});
            solids_.push_back({blob_.add(piece), first_set(of_piece, solidity)});
        }
    }

    /// Returns the box around it.
    Rect add_object(const tiled::Object& object, int32_t layer, Solidity of_layer) {
        using enum ObjectShape;
        const cooked::Grid& grid = map_.grid;
        const bool isometric = grid.orientation == cooked::Orientation::isometric;
        const Transform projection =
            isometric ? isometric_projection(grid.cell_size, {grid.origin.x + grid.step.x, 0}) : Transform{};
        const Vec2 at = projection.point(object.at) + map_.layers[layer].offset;
        const bool upright = object.shape == tile || object.shape == text;
        const Outline own = object.tile ? corners_of(picture_area(object))
                            : upright   ? outline_of(object)
                                        : mapped(outline_of(object), {projection.x_axis, projection.y_axis});
        const Outline placed = mapped(own, turned_at(at, object.degrees));
        const ObjectShape shape = isometric && object.shape <= capsule ? polygon : object.shape;
        add_solids(object, own, turned_at(at, object.degrees), of_layer);
        objects_.push_back({object.id, layer, add_text(object.name), blob_.add(object.type), shape, at, box_of(own),
                            radians(object.degrees), object.visible, cooked::packed(object.tile),
                            (shape == text ? object.text_color : colors::white).faded(object.opacity),
                            blob_.add(shape == polygon || shape == polyline ? placed : Outline()),
                            add_text(object.text), object.text_size, object.text_anchor, object.text_wraps,
                            add_properties(object.properties)});
        // Text may run out of its box.
        return box_of(placed).grown(shape == text ? object.text_size * static_cast<float>(object.text.size()) * 1.5f
                                                  : 0);
    }

    void add_objects(const tiled::Layer& layer, int32_t index, cooked::LayerRecord& record) {
        record.objects = {static_cast<uint32_t>(objects_.size() * sizeof(cooked::ObjectRecord)),
                          static_cast<uint32_t>(layer.objects.size())};
        std::multimap<float, cooked::Item> by_depth;
        for (const tiled::Object& object : layer.objects) {
            const Rect bounds = add_object(object, index, record.solidity);
            if (!object.tile && object.shape != ObjectShape::text) continue;
            by_depth.emplace(layer.sorted_by_y ? objects_.back().at.y : 0,
                             cooked::Item{bounds, static_cast<uint32_t>(objects_.size() - 1)});
        }
        std::vector<cooked::Item> pictures;
        for (const auto& [depth, item] : by_depth) pictures.push_back(item);
        record.pictures = add_runs(pictures);
    }

    void add_layers() {
        std::vector<cooked::LayerRecord> layers;
        std::vector<int32_t> solid_layers;
        for (const tiled::Layer& layer : map_.layers) {
            const auto index = static_cast<int32_t>(layers.size());
            const auto channel = [&layer](size_t i) { return static_cast<uint8_t>(round_to_int(layer.tint[i] * 255)); };
            Solidity solidity = solidity_of(layer.type, layer.properties);
            if (layer.group >= 0) solidity = first_set(solidity, layers[layer.group].solidity);
            // A layer with parallax is not where it seems to be.
            if (layer.parallax != Vec2{1, 1} && layer.kind != LayerKind::group) solidity = Solidity::none;
            layers.push_back({.name = add_text(layer.name),
                              .type = blob_.add(layer.type),
                              .kind = layer.kind,
                              .group = layer.group,
                              .end = layer.end,
                              .visible = layer.visible,
                              .offset = layer.offset,
                              .parallax = layer.parallax,
                              .tint = {channel(0), channel(1), channel(2), channel(3)},
                              .blend = static_cast<uint32_t>(layer.blend),
                              .solidity = solidity,
                              .properties = add_properties(layer.properties),
                              .chunks = add_chunks(layer.chunks),
                              .image = add_image(layer.image),
                              .repeat_x = layer.repeat_x,
                              .repeat_y = layer.repeat_y});
            add_objects(layer, index, layers.back());
            if (layer.kind == LayerKind::tiles &&
                (solidity == Solidity::unset ? solid_tiles_ : solidity != Solidity::none))
                solid_layers.push_back(index);
        }
        header_.objects = blob_.add(objects_);
        for (cooked::LayerRecord& layer : layers) layer.objects.offset += header_.objects.offset;
        header_.layers = blob_.add(layers);
        header_.solid_layers = blob_.add(solid_layers);

        std::vector<cooked::ObjectIndex> ids;
        ids.reserve(objects_.size());
        for (const cooked::ObjectRecord& object : objects_)
            ids.push_back({object.id, static_cast<uint32_t>(ids.size())});
        std::ranges::sort(ids, {}, [](cooked::ObjectIndex entry) { return std::pair(entry.id, entry.index); });
        header_.object_ids = blob_.add(ids);
        std::ranges::sort(solid_items_, {},
                          [](const cooked::Item& item) { return std::pair(item.bounds.x, item.index); });
        header_.solids = blob_.add(solids_);
        header_.solid_runs = add_runs(solid_items_);
    }

    const tiled::Map& map_;
    Sources& sources_;
    Cooked cooked_;
    BlobWriter blob_{sizeof(cooked::MapHeader)};
    cooked::MapHeader header_{};
    std::map<std::pair<std::string, int32_t>, std::string> images_; ///< Their names, by file and colour key.
    std::vector<cooked::ObjectRecord> objects_;
    std::vector<cooked::Solid> solids_;
    std::vector<cooked::Item> solid_items_;
    bool solid_tiles_ = false;
};

} // namespace

Cooked cook_map(const Ingredients& from, ByteView file) {
    const std::string place = from.asset.path.string();
    tiled::Map map;
    {
        const Document document = parse_document(file, place);
        if (!tiled::is_map(document.root)) {
            if (from.asset.kind == abi::AssetKind::file) return as_raw_file(file);
            fail("{}: it is not a Tiled map; save it again in Tiled, or give it another suffix", place);
        }
        map = tiled::import_map(document.root, from.asset.name, from.sources);
    }
    return at_place(place, [&] { return Writer(map, from.sources).write(); });
}

} // namespace pipit::tools
