// Paints one tile. First it walks the items from front to back, to learn which groups of each can be seen.
// Then it paints just those, from back to front, which gives the same bytes as painting everything.

#if defined(PIPIT_SOFT_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SOFT_TILE_INL
#undef PIPIT_SOFT_TILE_INL
#else
#define PIPIT_SOFT_TILE_INL
#endif

#include "render/soft/kernels/copy_inl.hpp"
#include "render/soft/kernels/output_inl.hpp"
#include "render/soft/kernels/visibility_inl.hpp"
#include "render/soft/scene3/painter.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::HWY_NAMESPACE {

HWY_NOINLINE inline bool show_item(const Scene& scene, const Item& item, const Patch& patch, Groups& hidden,
                                   Showing& showing) {
    if (!with_shortcuts) {
        const bool upright =
            item.kind <= ItemKind::copy || (item.kind == ItemKind::mapped && !scene.mappings[item.x].mapping.turned);
        return show_bounds(item, upright ? item.opaque : item.kind == ItemKind::fill, patch, hidden, showing);
    }
    if (item.kind <= ItemKind::copy) return show_copy(item, patch, hidden, showing);
    if (item.kind == ItemKind::mapped) return show_mapped(item, scene.mappings[item.x], patch, hidden, showing);
    if (item.kind == ItemKind::box) return show_box(item, scene.boxes[item.x], patch, hidden, showing);
    return show_bounds(item, item.kind == ItemKind::fill, patch, hidden, showing);
}

HWY_NOINLINE inline void paint_item(const Scene& scene, const Item& item, const Patch& patch, const Showing& showing,
                                    Workspace& workspace) {
    if (item.kind <= ItemKind::copy) return paint_copy(item, patch, showing.visible, workspace.tile);
    if (item.kind == ItemKind::mapped)
        return paint_mapped(item, scene.mappings[item.x].mapping, patch, showing, workspace);
    const PlacedPaint& paint = scene.paints[item.y];
    if (item.kind == ItemKind::polygon) {
        const EdgeRange range = scene.polygons[item.x];
        return paint_polygon(item, {scene.edges.data() + range.first, range.count}, paint, patch, showing, workspace);
    }
    paint_box(item, item.kind == ItemKind::box ? &scene.boxes[item.x] : nullptr, paint, patch, showing, workspace);
}

/// Returns false if all of it is hidden.
HWY_INLINE bool clear_tile(Pixel color, const Groups& hidden, Tile& tile) {
    bool bare = false;
    const Pixels pixels = hn::Set(pixel_tag, color);
    for (int32_t strip = 0; strip < tile_strips; ++strip) {
        if (hidden.strips[strip] == all_rows) continue;
        bare = true;
        HWY_UNROLL(16)
        for (int32_t i = 0; i < strip_size; i += lanes) hn::Store(pixels, pixel_tag, tile.strips[strip] + i);
    }
    return bare;
}

inline void paint_tile(const Scene& scene, int32_t column, int32_t row, const abi::Framebuffer& framebuffer,
                       Workspace& workspace) {
    const int32_t x = column * tile_side;
    const int32_t y = row * tile_side;
    const TileTarget target(framebuffer, x, y);

    Entry* entry = workspace.entries.data();
    Showing* showing = workspace.showings.data();
    Groups hidden{};
    bool anything_hides = false;
    const Item* const items = scene.items.data();
    const uint32_t* const indices = scene.tile_items.data();
    const uint32_t* const starts = &scene.starts[row * scene.columns + column];
    const auto last = static_cast<uint32_t>(scene.tile_items.size() - 1);
    for (uint32_t i = starts[0], end = starts[1]; i < end; ++i) {
        // A tile's items lie all over the array, and writing the screen has pushed it out of the nearer caches.
        __builtin_prefetch(items + indices[min(i + 16, last)]);
        const Item& item = items[indices[i]];
        anything_hides |= item.hides;
        const bool stamp = with_shortcuts && item.kind == ItemKind::stamp;
        if (stamp && !item.hides && !(anything_hides && item.texture->visible)) {
            *entry++ = {&item, Entry::Way::whole_stamp};
            continue;
        }
        bool shows = false;
        if (stamp && item.texture->visible) {
            const uint32_t strips = show_stamp(item, x, y, hidden, showing->visible);
            *entry = {&item, Entry::Way::stamp, strips};
            shows = strips != 0;
        } else {
            *entry = {&item, Entry::Way::general};
            shows = show_item(scene, item, Patch(item, x, y), hidden, *showing);
        }
        // Whether it shows is hard to predict, so this takes no branch.
        entry += shows;
        showing += shows;
    }

    const bool bare = clear_tile(scene.clear, hidden, workspace.tile);
    if (scene.backdrop && bare) scene.backdrop->paint(x, y, workspace.tile, workspace.worker);
    for (const Entry* const first = workspace.entries.data(); entry != first;) {
        const Item& item = *(--entry)->item;
        if (with_shortcuts && entry->way == Entry::Way::stamp) {
            paint_stamp(item, x, y, entry->strips, (--showing)->visible, workspace.tile);
        } else if (with_shortcuts && entry->way == Entry::Way::whole_stamp) {
            paint_whole_stamp(item, Patch(item, x, y), workspace.tile);
        } else {
            paint_item(scene, item, Patch(item, x, y), *--showing, workspace);
        }
    }
    write_tile(workspace, framebuffer, target);
}

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
