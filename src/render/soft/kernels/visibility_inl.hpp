// Finds the groups that an item shows in, and those that it hides. Both answers may only err towards more painting.

#if defined(PIPIT_SOFT_VISIBILITY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SOFT_VISIBILITY_INL
#undef PIPIT_SOFT_VISIBILITY_INL
#else
#define PIPIT_SOFT_VISIBILITY_INL
#endif

#include "render/soft/kernels/sample_inl.hpp"
#include "render/soft/kernels/shape_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::HWY_NAMESPACE {

inline constexpr hn::CappedTag<Rows, tile_strips> rows_tag;
inline constexpr auto strips_at_once = static_cast<int32_t>(hn::MaxLanes(rows_tag));
using StripRows = decltype(hn::Zero(rows_tag));

/// `rows` in the strips from `first` up to `end`, and nothing in the others, for the vector that starts at `strip`.
HWY_INLINE StripRows in_strips(StripRows rows, int32_t first, int32_t end, int32_t strip) {
    static constexpr Rows step[2 * tile_strips] = {
        0, 0, 0, 0, 0, 0, 0, 0, all_rows, all_rows, all_rows, all_rows, all_rows, all_rows, all_rows, all_rows};
    const Rows* from = step + tile_strips + strip;
    return hn::And(rows, hn::AndNot(hn::LoadU(rows_tag, from - end), hn::LoadU(rows_tag, from - first)));
}

/// Limits an item's masks to its bounds and to what is not hidden, and then hides what the item does.
/// `masks(strip, visible, solid)` supplies them. Returns false if nothing shows.
template <class Masks>
HWY_INLINE bool show(const Item& item, const Patch& patch, Groups& hidden, Showing& showing, Masks masks) {
    const StripRows rows = hn::Set(rows_tag, patch.rows());
    const StripRows hides = hn::Set(rows_tag, item.hides ? all_rows : 0);
    StripRows any = hn::Zero(rows_tag);
    HWY_UNROLL(4)
    for (int32_t strip = 0; strip < tile_strips; strip += strips_at_once) {
        StripRows visible = rows;
        StripRows solid = rows;
        masks(strip, visible, solid);
        const StripRows before = hn::Load(rows_tag, hidden.strips + strip);
        visible = hn::AndNot(before, hn::And(visible, in_strips(rows, patch.first_strip(), patch.end_strip(), strip)));
        solid = hn::And(solid, in_strips(rows, (patch.bounds.left + 7) >> 3, patch.bounds.right >> 3, strip));
        hn::Store(visible, rows_tag, showing.visible.strips + strip);
        hn::Store(solid, rows_tag, showing.solid.strips + strip);
        hn::Store(hn::OrAnd(before, solid, hides), rows_tag, hidden.strips + strip);
        any = hn::Or(any, visible);
    }
    return !hn::AllTrue(rows_tag, hn::Eq(any, hn::Zero(rows_tag)));
}

/// For an item that may show anywhere in its bounds.
HWY_INLINE bool show_bounds(const Item& item, bool solid, const Patch& patch, Groups& hidden, Showing& showing) {
    return show(item, patch, hidden, showing,
                [solid](int32_t, StripRows&, StripRows& rows) HWY_ATTR { rows = solid ? rows : hn::Zero(rows_tag); });
}

HWY_INLINE bool show_copy(const Item& item, const Patch& patch, Groups& hidden, Showing& showing) {
    const Texture& texture = *item.texture;
    if (!texture.visible) return show_bounds(item, item.opaque, patch, hidden, showing);
    // The tile's rows straddle two courses of the texture's masks.
    const int32_t row = patch.y - item.y;
    // Where one of them does not exist, its rows are outside the bounds and any other will do.
    const int32_t upper = texture.mask_index(patch.x - item.x, max(row >> 6, 0));
    const int32_t lower = texture.mask_index(patch.x - item.x, min((row >> 6) + 1, texture.courses() - 1));
    const int shift = row & 63;
    const auto load = [&](const Rows* masks) HWY_ATTR {
        return hn::Or(hn::ShiftRightSame(hn::LoadU(rows_tag, masks + upper), shift),
                      hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(rows_tag, masks + lower)), 63 - shift));
    };
    return show(item, patch, hidden, showing, [&](int32_t strip, StripRows& visible, StripRows& solid) HWY_ATTR {
        visible = load(texture.visible + strip);
        solid = load(texture.solid + strip);
    });
}

/// A stamp's masks are all that there is to know of it. Returns a bit for each strip that shows.
HWY_INLINE uint32_t show_stamp(const Item& item, int32_t x, int32_t y, Groups& hidden, Groups& visible) {
    const Texture& texture = *item.texture;
    const int32_t index = texture.mask_index(x - item.x, 0);
    const Rows* shows = texture.visible + index;
    const Rows* solid = texture.solid + index;
    const int down = max(item.y - y, 0);
    const int up = max(y - item.y, 0);
    const auto load = [&](const Rows* masks) HWY_ATTR {
        return hn::ShiftLeftSame(hn::ShiftRightSame(hn::LoadU(rows_tag, masks), up), down);
    };
    const bool hides = item.hides;
    uint32_t empty = 0;
    HWY_UNROLL(4)
    for (int32_t strip = 0; strip < tile_strips; strip += strips_at_once) {
        const StripRows before = hn::Load(rows_tag, hidden.strips + strip);
        const StripRows rows = hn::AndNot(before, load(shows + strip));
        hn::Store(rows, rows_tag, visible.strips + strip);
        if (hides) hn::Store(hn::Or(before, load(solid + strip)), rows_tag, hidden.strips + strip);
        empty |= static_cast<uint32_t>(bits_of(rows_tag, hn::Eq(rows, hn::Zero(rows_tag)))) << strip;
    }
    return empty ^ 0xff;
}

/// For items without ready-made masks. `judge(strips, row, visible, solid)` decides a row of 8 by 4 pixel blocks
/// from their centres, with one strip in each lane.
template <class Judge>
HWY_INLINE bool show_blocks(const Item& item, const Patch& patch, Groups& hidden, Showing& showing, Judge judge) {
    Rows open = 0;
    for (int32_t strip = patch.first_strip(); strip < patch.end_strip(); ++strip) open |= ~hidden.strips[strip];
    open &= patch.rows();
    if (open == 0) return false;
    open = (open | open >> 1 | open >> 2 | open >> 3) & 0x1111111111111111;

    Showing found{};
    for (int32_t strip = patch.first_strip() & -lanes; strip < patch.end_strip(); strip += lanes) {
        Ints visible[2];
        Ints solid[2];
        for (int32_t half = 0; half < 2; ++half) {
            visible[half] = solid[half] = ints(0);
            for_each_row(open >> (32 * half) & UINT32_MAX, [&](ptrdiff_t row) HWY_ATTR {
                IntMask shows;
                IntMask hides;
                judge(counting(strip), 32 * half + row, shows, hides);
                const Ints block = ints(static_cast<int32_t>(0xfu << row));
                visible[half] = hn::Or(visible[half], hn::IfThenElseZero(shows, block));
                solid[half] = hn::Or(solid[half], hn::IfThenElseZero(hides, block));
            });
        }
        const auto store = [&](const Ints* halves, Groups& groups) HWY_ATTR {
            alignas(32) int32_t both[2 * lanes];
            hn::StoreInterleaved2(halves[0], halves[1], int_tag, both);
            std::memcpy(groups.strips + strip, both, sizeof both);
        };
        store(visible, found.visible);
        store(solid, found.solid);
    }
    return show(item, patch, hidden, showing, [&](int32_t strip, StripRows& visible, StripRows& solid) HWY_ATTR {
        visible = hn::Load(rows_tag, found.visible.strips + strip);
        solid = hn::Load(rows_tag, found.solid.strips + strip);
    });
}

/// From a block's top left pixel to its centre, for something that changes by these steps.
HWY_INLINE int32_t to_block_center(int32_t step_x, int32_t step_y) { return (7 * step_x + 3 * step_y) / 2; }

HWY_NOINLINE inline bool show_mapped(const Item& item, const MappedSprite& sprite, const Patch& patch, Groups& hidden,
                                     Showing& showing) {
    const Mapping& mapping = sprite.mapping;
    const bool turned = mapping.turned;
    const int8_t* clearance = item.opaque || sprite.block_reach == 0 ? nullptr : item.texture->clearance;
    if (!turned && !clearance) return show_bounds(item, item.opaque, patch, hidden, showing);

    const TileMapping map(item, mapping, patch);
    const auto judge = [&](Ints strips, ptrdiff_t row, IntMask& visible, IntMask& solid) HWY_ATTR {
        const Ints columns = hn::ShiftLeft<3>(strips);
        visible = hn::FirstN(int_tag, lanes);
        solid = hn::Eq(ints(item.opaque), ints(true));
        if (clearance) {
            const auto texel = [&](const TileAxis& axis) HWY_ATTR {
                return axis.nearest(axis.across(columns) + ints(to_block_center(axis.step_x, axis.step_y)) +
                                    axis.drop(row));
            };
            const Ints texels = texel(map.v) * ints(map.stride) + texel(map.u) + ints(map.first_texel);
            const Ints bytes = hn::GatherOffset(int_tag, reinterpret_cast<const int32_t*>(clearance), texels);
            const Ints clear = hn::ShiftRight<24>(hn::ShiftLeft<24>(bytes));
            visible = hn::Gt(clear, ints(-sprite.block_reach));
            solid = hn::Gt(clear, ints(sprite.block_reach - 1));
        }
        if (!turned) return;
        for (const Slab& slab : mapping.slabs) {
            const Ints depth = depth_in(slab, columns + ints(patch.x), patch.y + static_cast<int32_t>(row)) +
                               ints(to_block_center(slab.step_x, slab.step_y));
            const Ints nearer_side = hn::Min(depth, ints(slab.high - slab.low) - depth);
            const int32_t reach = to_block_center(abs(slab.step_x), abs(slab.step_y)) + 2;
            visible = hn::And(visible, hn::Gt(nearer_side, ints(-reach)));
            solid = hn::And(solid, hn::Gt(nearer_side, ints(reach)));
        }
    };
    return show_blocks(item, patch, hidden, showing, judge);
}

HWY_NOINLINE inline bool show_box(const Item& item, const PlacedBox& box, const Patch& patch, Groups& hidden,
                                  Showing& showing) {
    // From a block's centre to its corner pixels, half a pixel of anti-aliasing, and the rounding of a large box.
    const float reach = 3.81f + 0.5f + 0.05f + (box.core.x + box.core.y + box.radius) * 0x1p-20f;
    const bool fills = box.stroke == 0 && box.strength == 256;
    const Floats deepest_visible = floats(box.stroke == 0 ? -0x1p60f : -box.stroke - reach);
    const Floats shallowest_solid = floats(fills ? -reach : -0x1p60f);
    return show_blocks(
        item, patch, hidden, showing, [&](Ints strips, ptrdiff_t row, IntMask& visible, IntMask& solid) HWY_ATTR {
            const Floats dx = to_floats(hn::ShiftLeft<3>(strips) + ints(patch.x)) + floats(3.5f - box.center.x);
            const Floats dy = floats(static_cast<float>(patch.y + row) + (1.5f - box.center.y));
            const Floats away = box_distance(box, dx, dy);
            visible = hn::RebindMask(int_tag, hn::And(hn::Lt(away, floats(reach)), hn::Gt(away, deepest_visible)));
            solid = hn::RebindMask(int_tag, hn::Lt(away, shallowest_solid));
        });
}

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
