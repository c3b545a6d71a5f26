#include <algorithm>

#include "kit/map/reader.hpp"

namespace pipit {
namespace {

/// Puts a number in a sorted list, or takes it out.
void set_listed(std::vector<int32_t>& list, int32_t number, bool listed) {
    const auto place = std::ranges::lower_bound(list, number);
    const bool found = place != list.end() && *place == number;
    if (listed && !found) list.insert(place, number);
    if (!listed && found) list.erase(place);
}

} // namespace

Map Assets::map(std::string_view path) const {
    Map map;
    map.id_ = request(abi::AssetKind::map, path);
    map.open(api_);
    // Asking for its images has the renderer load them before the first frame that shows them.
    const auto images = MapReader(map).header.images;
    for (uint32_t i = 0; i < images.count; ++i) static_cast<void>(image(map.blob_.text(map.blob_.at(images, i))));
    return map;
}

void Map::open(abi::Ref<abi::AssetsApi> api) {
    api_ = api;
    blob_ = detail::Blob(Assets(api).cooked(abi::AssetKind::map, id_));
    reached_ = cells();
    for (const Patch& patch : patches_) note_changed(patch.key);
}

void Map::note_changed(uint64_t key) {
    reached_ = cooked::united(reached_, cooked::chunk_cells(static_cast<uint32_t>(key)));
}

void Map::state(Archive& archive) {
    archive.parts(id_, microseconds_, patches_, toggled_layers_, toggled_objects_);
    if (archive.loading()) open(archive.owner() ? abi::find<abi::AssetsApi>(archive.owner()) : api_);
}

Rect Map::bounds() const { return MapReader(*this).header.bounds; }
PixelRect Map::cells() const { return MapReader(*this).header.cells; }
Vec2 Map::cell_size() const { return MapReader(*this).header.grid.cell_size; }
Color Map::background() const { return *this ? MapReader(*this).header.background : colors::transparent; }
Vec2 Map::parallax_origin() const { return MapReader(*this).header.parallax_origin; }
Property Map::properties() const { return property_set(blob_, MapReader(*this).header.properties); }
int32_t Map::layer_count() const { return static_cast<int32_t>(MapReader(*this).header.layers.count); }

int32_t Map::find_layer(std::string_view name) const {
    const MapReader reader(*this);
    for (int32_t i = 0; i < layer_count(); ++i) {
        if (blob_.text(reader.layer(i).name) == name) return i;
    }
    return -1;
}

MapLayer Map::layer(int32_t index) const {
    const MapReader reader(*this);
    const cooked::LayerRecord record = reader.layer(index);
    if (record.kind == LayerKind::none) return {};
    return {blob_.text(record.name),
            blob_.text(record.type),
            record.kind,
            record.group,
            reader.shows(index),
            record.offset,
            record.parallax,
            record.tint,
            {blob_, record.objects.offset, record.objects.count},
            property_set(blob_, record.properties)};
}

void Map::show_layer(int32_t index, bool shown) {
    const cooked::LayerRecord record = MapReader(*this).layer(index);
    if (record.kind != LayerKind::none) set_listed(toggled_layers_, index, shown != (record.visible != 0));
}

Cell Map::cell_at(Vec2 point) const { return *this ? MapReader(*this).header.grid.cell_at(point) : Cell{}; }

Vec2 Map::center_of(Cell cell) const {
    const cooked::Grid grid = MapReader(*this).header.grid;
    return grid.corner_of(grid.spot_of(cell)) + grid.cell_size / 2;
}

MapTile Map::tile(int32_t layer, Cell cell) const {
    const MapReader reader(*this);
    return reader.holds(cell) ? cooked::unpacked(MapReader::Cursor(reader, layer, reader.layer(layer)).at(cell))
                              : MapTile{};
}

bool Map::set_tile(int32_t layer, Cell cell, MapTile tile) {
    const MapReader reader(*this);
    const cooked::LayerRecord record = reader.layer(layer);
    if (record.kind != LayerKind::tiles || !reader.holds(cell) || (tile && reader.art(tile.number).image == 0))
        return false;
    MapReader::Cursor cursor(reader, layer, record);
    const Change change{cooked::place_in_chunk(cell), cooked::packed(tile)};
    if (cursor.at(cell) == change.tile) return true;

    const uint64_t key = MapReader::patch_key(layer, cooked::chunk_key(cell));
    auto patch = std::ranges::lower_bound(patches_, key, {}, &Patch::key);
    if (patch == patches_.end() || patch->key != key) patch = patches_.insert(patch, {key});
    note_changed(key);
    std::vector<Change>& changes = patch->changes;
    const auto place = std::ranges::lower_bound(changes, change.place, {}, &Change::place);
    if (place == changes.end() || place->place != change.place) {
        changes.insert(place, change);
    } else if (change.tile != cursor.saved(change.place)) {
        *place = change;
    } else if (changes.size() > 1) { // A cell that is put back as it was leaves no trace in the state.
        changes.erase(place);
    } else {
        patches_.erase(patch);
    }
    return true;
}

MapTile Map::find_tile(std::string_view type) const {
    const auto tiles = MapReader(*this).header.tiles;
    for (uint32_t i = 0; i < tiles.count; ++i) {
        if (const cooked::TileRecord tile = blob_.at(tiles, i); blob_.text(tile.type) == type) return {tile.number};
    }
    return {};
}

MapTile Map::find_tile(std::string_view tileset, int32_t id) const {
    const MapReader reader(*this);
    for (uint32_t i = 0; i < reader.header.tilesets.count; ++i) {
        const cooked::TilesetRecord record = blob_.at(reader.header.tilesets, i);
        const auto index = static_cast<uint32_t>(id);
        if (blob_.text(record.name) == tileset && index < record.count && reader.art(record.first + index).image != 0)
            return {record.first + index};
    }
    return {};
}

TileInfo Map::info(MapTile tile) const {
    const MapReader reader(*this);
    const TileArt art = reader.art(tile.number);
    const cooked::TileRecord record = reader.tile_record(tile.number);
    return {{art.image}, art.source, blob_.text(record.type), property_set(blob_, record.properties)};
}

MapList<MapObject> Map::objects() const {
    const auto table = MapReader(*this).header.objects;
    return {blob_, table.offset, table.count};
}

MapObject Map::find_object(std::string_view name) const {
    for (const MapObject& one : objects()) {
        if (one.name == name) return one;
    }
    return {};
}

MapObject Map::object(int32_t id) const {
    const auto ids = MapReader(*this).header.object_ids;
    const cooked::ObjectIndex found = blob_.at(ids, blob_.lower_bound(ids, static_cast<uint32_t>(id)));
    return id != 0 && found.id == id ? objects()[static_cast<int32_t>(found.index)] : MapObject{};
}

void Map::show_object(int32_t id, bool shown) {
    if (const MapObject found = object(id)) set_listed(toggled_objects_, id, shown != found.visible);
}

void Map::advance(float seconds) { microseconds_ += static_cast<uint64_t>(max(round_to_int(seconds * 1e6f), 0)); }

} // namespace pipit
