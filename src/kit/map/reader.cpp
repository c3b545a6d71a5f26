#include "kit/map/reader.hpp"

#include <algorithm>

namespace pipit {

Transform TileArt::placed(MapTile tile, const cooked::Grid& grid) const {
    const Vec2 size = source.size() * scale;
    const Vec2 mirror{has(tile.flip, Flip::x) ? -1.0f : 1.0f, has(tile.flip, Flip::y) ? -1.0f : 1.0f};
    const bool diagonal = has(tile.flip, Flip::diagonal);
    const bool swapped = diagonal && !grid.hexagonal;
    Transform turn = Transform::scaling(mirror);
    if (swapped) turn = turn * Transform{{0, 1}, {1, 0}};
    if (grid.hexagonal) turn = Transform::rotation(pi / 3 * static_cast<float>(diagonal + 2 * tile.turned)) * turn;
    turn.origin = foot + (swapped ? Vec2{size.y, -size.x} : Vec2{size.x, -size.y}) / 2;
    return turn * Transform{{scale.x, 0}, {0, scale.y}, -size / 2};
}

TileArt stand_on_cell(uint32_t image, const Rect& source, const cooked::TilesetRecord& tileset, Vec2 cell_size) {
    TileArt art{image, source};
    if (tileset.fit != tileset.own_size) {
        art.scale = cell_size / source.size();
        if (tileset.fit == tileset.keep_shape) art.scale.x = art.scale.y = min(art.scale.x, art.scale.y);
        art.foot = (cell_size - source.size() * art.scale) * Vec2{0.5f, -0.5f};
    }
    art.foot += tileset.offset * art.scale + Vec2{0, cell_size.y};
    return art;
}

void MapReader::Cursor::enter(uint32_t key) {
    key_ = key;
    cooked::ChunkSlot slot{};
    for (uint32_t i = cooked::first_slot(key, slots_.count);; i = (i + 1) & (slots_.count - 1)) {
        slot = reader_.blob.at(slots_, i);
        if (slot.offset == 0 || slot.key == key) break;
    }
    const uint32_t size = cooked::chunk_side * cooked::chunk_side * reader_.header.cell_bytes;
    cells_ =
        slot.offset == 0 ? nullptr : reinterpret_cast<const uint8_t*>(reader_.blob.text({slot.offset, size}).data());

    const std::vector<Map::Patch>& patches = reader_.map_.patches_;
    const auto patch = std::ranges::lower_bound(patches, patch_key(layer_, key), {}, &Map::Patch::key);
    patch_ = patch != patches.end() && patch->key == patch_key(layer_, key) ? &*patch : nullptr;
}

uint32_t MapReader::Cursor::changed(uint8_t place) const {
    const auto change = std::ranges::lower_bound(patch_->changes, place, {}, &Map::Change::place);
    return change != patch_->changes.end() && change->place == place ? change->tile : saved(place);
}

bool MapReader::shows(int32_t index) const {
    do {
        const cooked::LayerRecord record = layer(index);
        if (record.kind == LayerKind::none) return false;
        if ((record.visible != 0) == std::ranges::binary_search(map_.toggled_layers_, index)) return false;
        index = record.group;
    } while (index >= 0);
    return true;
}

bool MapReader::shows(const cooked::ObjectRecord& object) const {
    return (object.visible != 0) != std::ranges::binary_search(map_.toggled_objects_, object.id);
}

bool MapReader::holds(Cell cell) const {
    constexpr int32_t most = cooked::max_cell;
    const PixelRect cells = header.infinite ? PixelRect{-most, -most, most + 1, most + 1} : header.cells;
    return cell.x >= cells.left && cell.x < cells.right && cell.y >= cells.top && cell.y < cells.bottom;
}

PixelRect MapReader::spots_touching(const Rect& area, const Rect& reach) const {
    return intersection(header.grid.spots_touching(area, reach), header.grid.spots_around(map_.reached_));
}

cooked::TileRecord MapReader::tile_record(uint32_t number) const {
    const cooked::TileRecord record = blob.at(header.tiles, blob.lower_bound(header.tiles, number));
    return record.number == number ? record : cooked::TileRecord{};
}

TileArt MapReader::art(uint32_t number) const {
    const cooked::TilesetRecord tileset = blob.at(header.tilesets, blob.lower_bound(header.tilesets, number + 1) - 1);
    const uint32_t index = number - tileset.first;
    if (index >= tileset.count) return {};
    if (tileset.image == 0) {
        const cooked::TileRecord own = tile_record(number);
        return own.image != 0 ? stand_on_cell(own.image, own.source, tileset, header.grid.cell_size) : TileArt{};
    }
    const uint32_t row = index / tileset.columns;
    const Vec2 place{static_cast<float>(index % tileset.columns), static_cast<float>(row)};
    const Vec2 size = tileset.tile_size;
    const Vec2 at = Vec2{tileset.margin, tileset.margin} + place * (size + Vec2{tileset.spacing, tileset.spacing});
    return stand_on_cell(tileset.image, {at.x, at.y, size.x, size.y}, tileset, header.grid.cell_size);
}

uint32_t MapReader::animated(uint32_t number) const {
    const auto steps = tile_record(number).animation;
    const uint32_t length = blob.at(steps, steps.count - 1).end_ms;
    if (length == 0) return number;
    const auto time = static_cast<uint32_t>(map_.microseconds_ / 1000 % length);
    return blob
        .at(steps, blob.partition_point(steps, [time](cooked::AnimationStep step) { return step.end_ms <= time; }))
        .number;
}

} // namespace pipit
