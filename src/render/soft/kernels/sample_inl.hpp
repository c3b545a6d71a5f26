// Textures that are scaled, flipped or turned. Texel coordinates are 16.16 integers that may wrap around outside the
// sprite, so every one is clamped to the source before it is used to read.

#if defined(PIPIT_SOFT_SAMPLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SOFT_SAMPLE_INL
#undef PIPIT_SOFT_SAMPLE_INL
#else
#define PIPIT_SOFT_SAMPLE_INL
#endif

#include "render/soft/kernels/blend_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::HWY_NAMESPACE {

/// A `TexelAxis` within one tile.
struct TileAxis {
    uint32_t corner;
    int32_t step_x;
    int32_t step_y;
    int32_t size;

    HWY_INLINE TileAxis(const TexelAxis& axis, int64_t at_corner)
        : corner(static_cast<uint32_t>(at_corner)), step_x(axis.step_x), step_y(axis.step_y), size(axis.size) {}

    /// Along the top row, at the given columns.
    [[nodiscard]] HWY_INLINE Ints across(Ints columns) const {
        return ints(static_cast<int32_t>(corner)) + columns * ints(step_x);
    }
    /// Down the left column, at the given rows.
    [[nodiscard]] HWY_INLINE Ints down(Ints rows) const {
        return ints(static_cast<int32_t>(corner)) + rows * ints(step_y);
    }
    /// What a row adds to the top row's values.
    [[nodiscard]] HWY_INLINE Ints drop(ptrdiff_t row) const {
        return ints(static_cast<int32_t>(static_cast<uint32_t>(row) * static_cast<uint32_t>(step_y)));
    }
    [[nodiscard]] HWY_INLINE Ints nearest(Ints at) const { return clamped(hn::ShiftRight<16>(at), size - 1); }
    /// The coordinate of the first of two bilinear taps. At the last texel, the second has no weight.
    [[nodiscard]] HWY_INLINE Ints first_tap(Ints at) const {
        return clamped(at - ints(TexelAxis::one / 2), (size - 1) * TexelAxis::one);
    }
};

/// Where pixels lie across a slab, from its low side.
HWY_INLINE Ints depth_in(const Slab& slab, Ints x, int32_t y) {
    return x * ints(slab.step_x) + ints(y * slab.step_y - slab.low);
}

/// Clears the pixels of a column that lie outside a turned sprite.
HWY_NOINLINE inline void cut_to_slabs(const Mapping& mapping, int32_t x, int32_t y, Rows rows, Pixel* column) {
    const Slab a = mapping.slabs[0];
    const Slab b = mapping.slabs[1];
    const auto inside = [](const Slab& slab, Ints top, ptrdiff_t row) HWY_ATTR {
        const Ints depth = top + ints(static_cast<int32_t>(row) * slab.step_y);
        return hn::And(hn::Gt(depth, ints(-1)), hn::Gt(ints(slab.high - slab.low), depth));
    };
    const Ints top_a = depth_in(a, counting(x), y);
    const Ints top_b = depth_in(b, counting(x), y);
    for_each_row(rows, [&](ptrdiff_t row) HWY_ATTR {
        const IntMask both = hn::And(inside(a, top_a, row), inside(b, top_b, row));
        Pixel* pixels = column + row * group_width;
        hn::Store(hn::IfThenElseZero(hn::RebindMask(pixel_tag, both), hn::Load(pixel_tag, pixels)), pixel_tag, pixels);
    });
}

/// A mapped sprite within one tile.
struct TileMapping {
    TileAxis u;
    TileAxis v;
    int32_t first_texel; ///< The source rectangle's corner, as an index into the texture.
    int32_t stride;

    HWY_INLINE TileMapping(const Item& item, const Mapping& mapping, const Patch& patch)
        : u(mapping.u, mapping.u.at_corner(patch.x, patch.y)),
          v(mapping.v, mapping.v.at_corner(patch.x, patch.y)),
          first_texel(mapping.source.top * item.texture->stride + mapping.source.left),
          stride(item.texture->stride) {}
};

HWY_INLINE Words tap_weight(Ints first_tap) { return hn::ShiftRight<1>(spread(hn::And(first_tap, ints(0xffff)))); }

/// The texels at `indices`, mixed with their neighbours to the right.
HWY_INLINE Channels mixed_pairs(const Pixel* texels, const uint32_t* indices, Words weight) {
    const hn::Full64<uint32_t> pair_tag;
    const hn::Full128<uint32_t> block_tag;
    const hn::Repartition<uint64_t, std::remove_const_t<decltype(pixel_tag)>> pairs_tag;
    const auto two = [&](int first) HWY_ATTR {
        return hn::Combine(block_tag, hn::LoadU(pair_tag, texels + indices[first + 2]),
                           hn::LoadU(pair_tag, texels + indices[first]));
    };
    const auto every_other = [&](int first) HWY_ATTR {
#if HWY_MAX_BYTES >= 32
        return hn::Combine(pixel_tag, two(first + 4), two(first));
#else
        return two(first);
#endif
    };
    const Pixels even = every_other(0);
    const Pixels odd = every_other(1);
    const Pixels left = hn::OddEven(hn::BitCast(pixel_tag, hn::ShiftLeft<32>(hn::BitCast(pairs_tag, odd))), even);
    const Pixels right = hn::OddEven(odd, hn::BitCast(pixel_tag, hn::ShiftRight<32>(hn::BitCast(pairs_tag, even))));
    return mixed(split(left), split(right), weight);
}

/// Any mapping: every pixel fetches its own texels. Finding them is one loop and fetching them another, because as
/// one it is too long a chain for the CPU to overlap.
template <Filter filter>
HWY_NOINLINE void gather_column(const TileMapping& in_tile, const Pixel* texels, int32_t column, Rows rows,
                                Pixel* HWY_RESTRICT out) {
    struct Fetch {
        alignas(sizeof(Pixels)) uint32_t indices[lanes];
        uint16_t across[2 * lanes];
        uint16_t down[2 * lanes];
    } fetches[tile_side];

    const TileMapping map = in_tile;
    const Ints top_u = map.u.across(counting(column));
    const Ints top_v = map.v.across(counting(column));
    Fetch* fetch = fetches;
    for_each_run(rows, [&](RowSpan span) HWY_ATTR {
        Ints u = top_u + map.u.drop(span.first);
        Ints v = top_v + map.v.drop(span.first);
        for (Fetch* end = fetch + (span.end - span.first); fetch != end; ++fetch) {
            Ints texel_u = map.u.nearest(u);
            Ints texel_v = map.v.nearest(v);
            if constexpr (filter == Filter::bilinear) {
                const Ints tap_u = map.u.first_tap(u);
                const Ints tap_v = map.v.first_tap(v);
                hn::Store(tap_weight(tap_u), word_tag, fetch->across);
                hn::Store(tap_weight(tap_v), word_tag, fetch->down);
                texel_u = hn::ShiftRight<16>(tap_u);
                texel_v = hn::ShiftRight<16>(tap_v);
            }
            hn::Store(hn::BitCast(pixel_tag, texel_v * ints(map.stride) + texel_u), pixel_tag, fetch->indices);
            u += ints(map.u.step_y);
            v += ints(map.v.step_y);
        }
    });

    fetch = fetches;
    for_each_row(rows, [&](ptrdiff_t row) HWY_ATTR {
        Pixels color;
        if constexpr (filter == Filter::nearest) {
            color = hn::GatherIndex(pixel_tag, texels, hn::BitCast(int_tag, hn::Load(pixel_tag, fetch->indices)));
        } else {
            const Words across = hn::Load(word_tag, fetch->across);
            color =
                join(mixed(mixed_pairs(texels, fetch->indices, across),
                           mixed_pairs(texels + map.stride, fetch->indices, across), hn::Load(word_tag, fetch->down)));
        }
        hn::Store(color, pixel_tag, out + row * group_width);
        ++fetch;
    });
}

/// The texels that one column of vectors reads from each row of an upright, enlarged sprite. They lie within one
/// vector of each other, so a load and a shuffle replace the gather.
class RowReader {
public:
    HWY_INLINE RowReader(const Pixel* texels, Ints columns, bool backwards) {
        const int32_t first = hn::GetLane(backwards ? hn::Reverse(int_tag, columns) : columns);
        texels_ = texels + first;
        order_ = lane_order(pixel_tag, columns - ints(first));
    }
    [[nodiscard]] HWY_INLINE Pixels read(ptrdiff_t offset) const {
        return lookup_lanes(hn::LoadU(pixel_tag, texels_ + offset), order_);
    }

private:
    const Pixel* texels_;
    decltype(lane_order(pixel_tag, Ints{})) order_;
};

HWY_INLINE void paint_enlarged_nearest(const Item& item, const TileMapping& map, const Patch& patch,
                                       const Showing& showing, Workspace& workspace) {
    alignas(32) int32_t offsets[tile_side];
    for (int32_t row = 0; row < tile_side; row += lanes) {
        hn::Store(map.v.nearest(map.v.down(counting(row))) * ints(map.stride), int_tag, offsets + row);
    }
    const Pixel* texels = item.texture->pixels + map.first_texel;
    paint_sampled(item, patch, showing, workspace, [&](int32_t column, Rows rows, Pixel* out) HWY_ATTR {
        const RowReader reader(texels, map.u.nearest(map.u.across(counting(column))), map.u.step_x < 0);
        for_each_row(rows, [&](ptrdiff_t row)
                               HWY_ATTR { hn::Store(reader.read(offsets[row]), pixel_tag, out + row * group_width); });
    });
}

/// Filters each texel row across once, however many pixel rows then mix it.
HWY_INLINE void paint_enlarged_bilinear(const Item& item, const TileMapping& map, const Patch& patch,
                                        const Showing& showing, Workspace& workspace) {
    alignas(32) int32_t upper_rows[tile_side];
    alignas(32) uint32_t weights[tile_side];
    for (int32_t row = 0; row < tile_side; row += lanes) {
        const Ints tap = map.v.first_tap(map.v.down(counting(row)));
        hn::Store(hn::ShiftRight<16>(tap), int_tag, upper_rows + row);
        hn::Store(hn::BitCast(pixel_tag, tap_weight(tap)), pixel_tag, weights + row);
    }
    const Pixel* texels = item.texture->pixels + map.first_texel;
    paint_sampled(item, patch, showing, workspace, [&](int32_t column, Rows rows, Pixel* out) HWY_ATTR {
        const Ints tap = map.u.first_tap(map.u.across(counting(column)));
        const RowReader reader(texels, hn::ShiftRight<16>(tap), map.u.step_x < 0);
        const Words across = tap_weight(tap);
        const int32_t at_top = upper_rows[std::countr_zero(rows) % tile_side];
        const int32_t at_bottom = upper_rows[std::bit_width(rows | 1) - 1];
        const int32_t first = min(at_top, at_bottom);
        Channels filtered[tile_side + 1];
        for (int32_t row = first; row <= max(at_top, at_bottom) + 1; ++row) {
            const ptrdiff_t offset = row * map.stride;
            filtered[row - first] = mixed(split(reader.read(offset)), split(reader.read(offset + 1)), across);
        }
        for_each_row(rows, [&](ptrdiff_t row) HWY_ATTR {
            const Channels* pair = filtered + (upper_rows[row] - first);
            const Words down = hn::BitCast(word_tag, hn::Set(pixel_tag, weights[row]));
            hn::Store(join(mixed(pair[0], pair[1], down)), pixel_tag, out + row * group_width);
        });
    });
}

HWY_NOINLINE inline void paint_mapped(const Item& item, const Mapping& mapping, const Patch& patch,
                                      const Showing& showing, Workspace& workspace) {
    const TileMapping map(item, mapping, patch);
    const bool nearest = mapping.filter == Filter::nearest;
    const bool enlarged = !mapping.turned && map.u.step_y == 0 && map.v.step_x == 0 &&
                          abs(map.u.step_x) <= TexelAxis::one && abs(map.v.step_y) <= TexelAxis::one;
    if (enlarged && nearest) return paint_enlarged_nearest(item, map, patch, showing, workspace);
    if (enlarged && with_shortcuts) return paint_enlarged_bilinear(item, map, patch, showing, workspace);

    const auto gather = nearest ? gather_column<Filter::nearest> : gather_column<Filter::bilinear>;
    const Pixel* texels = item.texture->pixels + map.first_texel;
    paint_sampled(item, patch, showing, workspace, [&](int32_t column, Rows rows, Pixel* out) HWY_ATTR {
        gather(map, texels, column, rows, out);
        const Rows doubtful = rows & ~showing.solid.strips[column >> 3];
        if (mapping.turned) cut_to_slabs(mapping, patch.x + column, patch.y, doubtful, out);
    });
}

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
