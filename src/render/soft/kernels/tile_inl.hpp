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

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::HWY_NAMESPACE {

HWY_INLINE bool show_item(const Scene& scene, const Item& item, const Patch& patch, Groups& hidden, Showing& showing) {
    if (item.kind == ItemKind::copy) return show_copy(item, patch, hidden, showing);
    if (item.kind == ItemKind::mapped) return show_mapped(item, scene.mappings[item.x], patch, hidden, showing);
    if (item.kind == ItemKind::box) return show_box(item, scene.boxes[item.x], patch, hidden, showing);
    return show_bounds(item, item.kind == ItemKind::fill, patch, hidden, showing);
}

HWY_INLINE void paint_item(const Scene& scene, const Item& item, const Patch& patch, const Showing& showing,
                           Workspace& workspace) {
    if (item.kind == ItemKind::copy) return paint_copy(item, patch, &showing, workspace.tile);
    if (item.kind == ItemKind::mapped)
        return paint_mapped(item, scene.mappings[item.x].mapping, patch, showing, workspace);
    const PlacedPaint& paint = scene.paints[item.y];
    if (item.kind == ItemKind::polygon) {
        const EdgeRange range = scene.polygons[item.x];
        return paint_polygon(item, {scene.edges.data() + range.first, range.count}, paint, patch, showing, workspace);
    }
    paint_box(item, item.kind == ItemKind::box ? &scene.boxes[item.x] : nullptr, paint, patch, showing, workspace);
}

HWY_INLINE void clear_tile(Pixel color, const Groups& hidden, Tile& tile) {
    const Pixels pixels = hn::Set(pixel_tag, color);
    for (int32_t strip = 0; strip < tile_strips; ++strip) {
        if (hidden.strips[strip] == all_rows) continue;
        HWY_UNROLL(16)
        for (int32_t i = 0; i < strip_size; i += lanes) hn::Store(pixels, pixel_tag, tile.strips[strip] + i);
    }
}

inline void paint_tile(const Scene& scene, int32_t column, int32_t row, const abi::Framebuffer& framebuffer,
                       Workspace& workspace) {
    const int32_t x = column * tile_side;
    const int32_t y = row * tile_side;
    const TileTarget target(framebuffer, x, y);

    Workspace::Entry* const entries = workspace.entries.data();
    Showing* const showings = workspace.showings.data();
    uint32_t entry_count = 0;
    uint32_t showing_count = 0;
    Groups hidden{};
    bool anything_hides = false;
    for (uint32_t next = scene.fronts[row * scene.columns + column]; next != Link::end;) {
        const Link link = scene.links[next];
        next = link.next;
        const Item& item = scene.items[link.item];
        anything_hides |= item.hides;
        if (item.small && !anything_hides) {
            entries[entry_count++] = {&item, Workspace::Entry::whole};
            continue;
        }
        const bool shows = show_item(scene, item, Patch(item, x, y), hidden, showings[showing_count]);
        entries[entry_count] = {&item, showing_count};
        entry_count += shows;
        showing_count += shows;
    }

    clear_tile(scene.clear, hidden, workspace.tile);
    while (entry_count > 0) {
        const Workspace::Entry entry = entries[--entry_count];
        const Patch patch(*entry.item, x, y);
        if (entry.showing == Workspace::Entry::whole) {
            paint_copy(*entry.item, patch, nullptr, workspace.tile);
        } else {
            paint_item(scene, *entry.item, patch, showings[entry.showing], workspace);
        }
    }
    write_tile(workspace, framebuffer, target);
}

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
