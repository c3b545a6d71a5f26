// Textures drawn texel for pixel.

#if defined(PIPIT_SOFT_COPY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SOFT_COPY_INL
#undef PIPIT_SOFT_COPY_INL
#else
#define PIPIT_SOFT_COPY_INL
#endif

#include "render/soft/kernels/blend_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::HWY_NAMESPACE {

/// Stands in for a `Blender` where each source texel is opaque or clear.
struct Overwriter {
    Pixels inside;

    HWY_INLINE void operator()(Pixel* HWY_RESTRICT to, Pixels source) const {
        const Ints texels = hn::BitCast(int_tag, hn::And(source, inside));
        const Ints below = hn::BitCast(int_tag, hn::LoadU(pixel_tag, to));
        hn::StoreU(hn::BitCast(pixel_tag, hn::IfNegativeThenElse(texels, texels, below)), pixel_tag, to);
    }
};

/// Paints columns of an item's texture on a tile.
class Copier {
public:
    HWY_INLINE Copier(const Item& item, int32_t tile_x, int32_t tile_y, Tile& tile)
        : texels_(item.texture->pixels),
          stride_(item.texture->stride),
          corner_((tile_y - item.y) * stride_ + (tile_x - item.x)),
          tile_(tile) {}

    template <class Blend>
    HWY_INLINE void paint(const Blend& blend, int32_t column, RowSpan span) const {
        const Pixel* source = texels_ + (corner_ + span.first * stride_ + column);
        Pixel* const end = column_of(tile_, column) + span.end * group_width;
        Pixel* to = column_of(tile_, column) + span.first * group_width;
        if (to == end) __builtin_unreachable(); // A span is never empty.
        HWY_UNROLL(1)
        for (; to != end; to += group_width, source += stride_) blend(to, hn::LoadU(pixel_tag, source));
    }

private:
    const Pixel* texels_;
    ptrdiff_t stride_;
    ptrdiff_t corner_; ///< The texel under the tile's corner. It may lie far outside the texture, so it is no pointer.
    Tile& tile_;
};

/// Calls `visit` with a function from a mask of lanes to the item's blender.
template <class Visit>
HWY_INLINE void with_blender(const Item& item, Visit visit) {
    if (item.opaque && item.mode == Mode::over) return visit([](Pixels inside) HWY_ATTR { return Overwriter{inside}; });
    with_mode(item.mode, [&](auto mode) HWY_ATTR {
        visit([tint = item.tint](Pixels inside) HWY_ATTR { return Blender<decltype(mode)::value>(tint, inside); });
    });
}

HWY_NOINLINE inline void paint_copy(const Item& item, const Patch& patch, const Groups& visible, Tile& tile) {
    const Copier copier(item, patch.x, patch.y, tile);
    with_blender(item, [&](auto blender) HWY_ATTR {
        for (int32_t column = patch.bounds.left & -lanes; column < patch.bounds.right; column += lanes) {
            const auto blend = blender(patch.inside(column));
            for_each_run(visible.strips[column >> 3],
                         [&](RowSpan span) HWY_ATTR { copier.paint(blend, column, span); });
        }
    });
}

/// A stamp has clear texels beside it, so no lane needs a mask. `strips` has a bit for each strip that shows.
HWY_INLINE void paint_stamp(const Item& item, int32_t x, int32_t y, uint32_t strips, const Groups& visible,
                            Tile& tile) {
    const Copier copier(item, x, y, tile);
    with_blender(item, [&](auto blender) HWY_ATTR {
        const auto blend = blender(hn::Set(pixel_tag, UINT32_MAX));
        do {
            const int32_t strip = std::countr_zero(strips);
            for_each_run(visible.strips[strip], [&](RowSpan span) HWY_ATTR {
                for (int32_t lane = 0; lane < group_width; lane += lanes)
                    copier.paint(blend, strip * group_width + lane, span);
            });
        } while ((strips &= strips - 1) != 0);
    });
}

/// Paints all of a stamp's bounds. That is faster for a small one than skipping, as its loops are easy to predict.
HWY_INLINE void paint_whole_stamp(const Item& item, const Patch& patch, Tile& tile) {
    const Copier copier(item, patch.x, patch.y, tile);
    with_blender(item, [&](auto blender) HWY_ATTR {
        const auto blend = blender(hn::Set(pixel_tag, UINT32_MAX));
        int32_t column = patch.bounds.left & -lanes;
        do {
            copier.paint(blend, column, {patch.bounds.top, patch.bounds.bottom});
        } while ((column += lanes) < patch.bounds.right);
    });
}

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
