#include "render/soft/scene_builder.hpp"

#include <algorithm>
#include <numeric>

namespace pipit::soft {
namespace {

constexpr Pixel white = 0xffffffff;

/// An item with its blending set.
Item blended(ItemKind kind, Blend blend, Pixel tint) {
    if (blend == Blend::add) return {.kind = kind, .mode = Mode::add, .tint = tint & 0x00ffffff};
    if (blend == Blend::multiply) return {.kind = kind, .mode = Mode::multiply, .tint = tint};
    return {.kind = kind,
            .mode = tint == white ? Mode::over : Mode::tinted_over,
            .hides = tint >= 0xff000000,
            .tint = tint};
}

int32_t block_reach(const Mapping& mapping) {
    // The furthest pixels of a block are its corners. Rounding to a texel adds one, and a bilinear tap half more.
    const auto corner = [&](float x, float y) {
        const auto texels = [&](const TexelAxis& axis) {
            return (static_cast<float>(axis.step_x) * x + static_cast<float>(axis.step_y) * y) / TexelAxis::one;
        };
        return clearance_distance(texels(mapping.u), texels(mapping.v));
    };
    const float taps = mapping.filter == Filter::bilinear ? 1.5f : 1.0f;
    const float reach = max(corner(3.5f, 1.5f), corner(3.5f, -1.5f)) + clearance_distance(taps, taps) + 0.01f;
    return reach < INT8_MAX ? static_cast<int32_t>(reach) + 1 : 0;
}

/// True if the target's pixels can be painted as they are, and the items are plain and hide little of each other.
bool suits_bands(const Scene& scene, const abi::Framebuffer& target) {
    const bool aligned = (reinterpret_cast<uintptr_t>(target.pixels) | static_cast<uintptr_t>(target.pitch)) % 4 == 0;
    if (abi::bytes_per_pixel(target.format) != 4 || target.turns % 4 != 0 || !aligned || target.width < group_width) {
        return false;
    }
    int32_t area_left = 2 * target.width * target.height;
    return std::ranges::all_of(scene.items, [&](const Item& item) {
        area_left -= (item.right - item.left) * (item.bottom - item.top);
        const bool plain = item.kind == ItemKind::fill ? scene.paints[item.y].kind == abi::PaintKind::solid
                                                       : item.kind <= ItemKind::copy;
        return plain && area_left >= 0;
    });
}

} // namespace

SceneBuilder::SceneBuilder(abi::Ref<abi::AssetsApi> assets, TextureCache& textures, StampCache& stamps, bool with_bands)
    : assets_(assets), textures_(textures), stamps_(stamps), with_bands_(with_bands) {
    // Enough that a small game never allocates when its screen gets busier. Untouched pages cost nothing.
    constexpr size_t usual = 1024;
    scene_.items.reserve(2 * usual);
    scene_.tile_items.reserve(16 * usual);
    scene_.mappings.reserve(usual);
    scene_.boxes.reserve(usual);
    scene_.polygons.reserve(usual);
    scene_.edges.reserve(4 * usual);
    scene_.paints.reserve(usual);
    outline_.reserve(usual);
    row_edges_.reserve(usual);
}

const Scene& SceneBuilder::build(const abi::DrawList& list, const abi::Pass& pass, const abi::Framebuffer& target,
                                 ScenePainter* backdrop) {
    scene_.items.clear();
    scene_.mappings.clear();
    scene_.boxes.clear();
    scene_.polygons.clear();
    scene_.edges.clear();
    scene_.paints.clear();

    target_ = {0, 0, target.width, target.height};
    const PixelRect view = intersection(pass.view, target_);
    const Pixel inside = color_inside(pass);
    scene_.clear = view == target_ ? inside : color_outside(pass);
    scene_.backdrop = backdrop;
    if (view != target_ && !backdrop) {
        add_painted(ItemKind::fill, 0, view, {abi::PaintKind::solid, inside, inside}, Blend::normal);
    }

    for (abi::Batch batch : list.batches.span().subspan(pass.first_batch, pass.batch_count)) {
        batch.clip = intersection(batch.clip, view);
        if (batch.clip.empty()) continue;
        switch (batch.kind) {
            case abi::RecordKind::sprite: add_sprites(list, batch); break;
            case abi::RecordKind::box:
                for (const abi::Box& box : list.boxes.span().subspan(batch.first, batch.count)) add_box(box, batch);
                break;
            case abi::RecordKind::polygon:
                for (const abi::Polygon& polygon : list.polygons.span().subspan(batch.first, batch.count)) {
                    add_polygon(list.edges.span().subspan(polygon.first_edge, polygon.edge_count), batch.transform,
                                place_paint(polygon.paint, batch.transform), batch);
                }
                break;
            case abi::RecordKind::glyph:
                for (const abi::Glyph& glyph : list.glyphs.span().subspan(batch.first, batch.count)) {
                    add_glyph(glyph, batch);
                }
                break;
        }
    }
    scene_.in_bands = with_bands_ && !backdrop && suits_bands(scene_, target);
    scene_.columns = scene_.in_bands ? 1 : (target.width + tile_side - 1) / tile_side;
    scene_.rows = (target.height - 1) / (scene_.in_bands ? band_height : tile_side) + 1;
    list_items_by_tile();
    return scene_;
}

/// A counting sort, so that each tile reads one plain array.
void SceneBuilder::list_items_by_tile() {
    const int32_t columns = scene_.columns;
    const int32_t tiles = columns * scene_.rows;
    const int x_shift = std::countr_zero<uint32_t>(scene_.in_bands ? abi::max_image_side : tile_side);
    const int y_shift = std::countr_zero<uint32_t>(scene_.in_bands ? band_height : tile_side);
    const auto for_each_tile = [=](const Item& item, auto visit) {
        const int32_t corner = (item.top >> y_shift) * columns + (item.left >> x_shift);
        const int32_t more_columns = ((item.right - 1) >> x_shift) - (item.left >> x_shift);
        const int32_t more_rows = ((item.bottom - 1) >> y_shift) - (item.top >> y_shift);
        if ((more_columns | more_rows) <= 1) {
            // Whether a small item crosses a tile's edge is a coin toss, which a branch would often get wrong.
            // So the tiles that it misses are swapped for spare ones past the end.
            const auto tile_or_spare = [&](int32_t wanted, int32_t tile, int32_t spare) {
                return tiles + spare + ((tile - tiles - spare) & -wanted);
            };
            visit(corner, 1);
            visit(tile_or_spare(more_columns, corner + 1, 1), more_columns);
            visit(tile_or_spare(more_rows, corner + columns, 2), more_rows);
            visit(tile_or_spare(more_columns & more_rows, corner + columns + 1, 3), more_columns & more_rows);
            return;
        }
        for (int32_t y = 0; y <= more_rows; ++y) {
            for (int32_t x = 0; x <= more_columns; ++x) visit(corner + y * columns + x, 1);
        }
    };

    scene_.starts.resize(static_cast<size_t>(tiles) + 4);
    uint32_t* const starts = scene_.starts.data();
    std::fill(scene_.starts.begin(), scene_.starts.end(), 0);
    for (const Item& item : scene_.items)
        for_each_tile(item, [starts](int32_t tile, int32_t step) { starts[tile] += step; });
    std::partial_sum(scene_.starts.begin(), scene_.starts.end(), starts);

    // Each count is now its tile's end. Filling backwards moves it to the start, and puts the front item first.
    scene_.tile_items.resize(starts[tiles] + 1);
    uint32_t* const tile_items = scene_.tile_items.data();
    tile_items[starts[tiles]] = 0;
    uint32_t index = 0;
    for (const Item& item : scene_.items) {
        for_each_tile(item, [=](int32_t tile, int32_t step) { tile_items[starts[tile] -= step] = index; });
        ++index;
    }
}

[[gnu::always_inline]] inline void SceneBuilder::add(Item item, const PixelRect& bounds) {
    if (bounds.empty()) return;
    item.left = static_cast<int16_t>(bounds.left);
    item.top = static_cast<int16_t>(bounds.top);
    item.right = static_cast<int16_t>(bounds.right);
    item.bottom = static_cast<int16_t>(bounds.bottom);
    scene_.items.push_back(item);
}

[[gnu::always_inline]] inline void SceneBuilder::add_copy(Item item, const Texture& texture, const PixelRect& source,
                                                          const PixelRect& bounds, const PixelRect& clip) {
    const PixelRect shown = intersection(bounds, clip);
    const bool whole =
        source.width() == texture.width && source.height() == texture.height && texture.height <= tile_side;
    item.kind = whole && (clip == target_ || shown == bounds) ? ItemKind::stamp : ItemKind::copy;
    item.opaque = texture.opaque;
    item.texture = &texture;
    item.x = bounds.left - source.left;
    item.y = bounds.top - source.top;
    add(item, shown);
}

void SceneBuilder::add_sprites(const abi::DrawList& list, const abi::Batch batch) {
    for (const abi::Sprite& sprite : list.sprites.span().subspan(batch.first, batch.count)) {
        const Texture* texture = textures_.find(sprite.image);
        if (!texture || sprite.tint.a == 0) continue;
        Mapping mapping;
        const PlacedSprite placed = place_sprite(sprite, list.cuts[sprite.cut()], *texture, batch, mapping);
        const PixelRect shown = intersection(placed.bounds, batch.clip);
        if (shown.empty()) continue;

        Item item = blended(ItemKind::mapped, batch.blend, premultiplied(sprite.tint));
        if (placed.repeat > 0) {
            const bool as_it_is = placed.repeat == 1 && sprite.flip() == Flip::none;
            const bool whole = placed.source.width() == texture->width && placed.source.height() == texture->height;
            const Texture* part =
                as_it_is && whole ? texture : stamps_.part(*texture, placed.source, sprite.flip(), placed.repeat);
            if (part || as_it_is) {
                const PixelRect source = part ? PixelRect{0, 0, part->width, part->height} : placed.source;
                add_copy(item, part ? *part : *texture, source, placed.bounds, batch.clip);
                continue;
            }
            mapping = repeating(placed, sprite.flip());
        }
        item.texture = texture;
        item.opaque = texture->opaque_in(placed.source);
        item.x = static_cast<int32_t>(scene_.mappings.size());
        scene_.mappings.push_back({mapping, block_reach(mapping)});
        add(item, shown);
    }
}

void SceneBuilder::add_glyph(const abi::Glyph& glyph, const abi::Batch& batch) {
    const Pixel color = premultiplied(glyph.color);
    if (const auto pen = formats::stamp_of(glyph, batch.transform)) {
        const auto [texture, left, top] = stamps_.glyph(pen->key);
        if (!texture) return;
        Item item = blended(ItemKind::stamp, batch.blend, color);
        item.hides = false;
        const int32_t x = pen->x + left;
        const int32_t y = pen->y + top;
        add_copy(item, *texture, {0, 0, texture->width, texture->height},
                 {x, y, x + texture->width, y + texture->height}, batch.clip);
    } else {
        outline_.clear();
        formats::append_outline(*assets_.call(&abi::AssetsApi::font, glyph.font), glyph, batch.transform, outline_);
        add_polygon(outline_, {}, {abi::PaintKind::solid, color, color}, batch);
    }
}

void SceneBuilder::add_painted(ItemKind kind, size_t index, const PixelRect& bounds, const PlacedPaint& paint,
                               Blend blend) {
    Item item = blended(kind, blend, white);
    item.opaque = paint.opaque();
    item.hides = item.hides && item.opaque && kind != ItemKind::polygon;
    item.x = static_cast<int32_t>(index);
    item.y = static_cast<int32_t>(scene_.paints.size());
    scene_.paints.push_back(paint);
    add(item, bounds);
}

void SceneBuilder::add_box(const abi::Box& box, const abi::Batch& batch) {
    const std::optional<PlacedBox> placed = place_box(box, batch);
    if (!placed) return;
    add_painted(placed->whole_pixels ? ItemKind::fill : ItemKind::box, scene_.boxes.size(), placed->bounds,
                place_paint(box.paint, batch.transform), batch.blend);
    scene_.boxes.push_back(*placed);
}

void SceneBuilder::add_polygon(std::span<const abi::Edge> edges, const Transform& to_pixels, const PlacedPaint& paint,
                               const abi::Batch& batch) {
    row_edges_.clear();
    int32_t top = INT32_MAX;
    int32_t bottom = INT32_MIN;
    for (const abi::Edge& outline : edges) {
        const formats::RowEdge edge(to_pixels.point(outline.from), to_pixels.point(outline.to));
        if (edge.level()) continue;
        top = min(top, edge.first_row());
        bottom = max(bottom, edge.end_row());
        row_edges_.push_back(edge);
    }

    // Each row of tiles gets only the edges that cross it, and bounds that are tight around them.
    bottom = min(bottom, batch.clip.bottom);
    for (top = max(top, batch.clip.top); top < bottom; top = (top | (tile_side - 1)) + 1) {
        PixelRect slice{INT32_MAX, top, INT32_MIN, min((top | (tile_side - 1)) + 1, bottom)};
        const size_t first = scene_.edges.size();
        for (const formats::RowEdge& edge : row_edges_) {
            if (edge.first_row() >= slice.bottom || edge.end_row() <= slice.top) continue;
            const float upper = edge.x_at(max(edge.top, slice.top * 256));
            const float lower = edge.x_at(min(edge.bottom, slice.bottom * 256));
            slice.left = min(slice.left, static_cast<int32_t>(floor(min(upper, lower))));
            slice.right = max(slice.right, static_cast<int32_t>(floor(max(upper, lower))) + 2);
            scene_.edges.push_back(edge);
        }
        add_painted(ItemKind::polygon, scene_.polygons.size(), intersection(slice, batch.clip), paint, batch.blend);
        scene_.polygons.push_back({static_cast<uint32_t>(first), static_cast<uint32_t>(scene_.edges.size() - first)});
    }
}

} // namespace pipit::soft
