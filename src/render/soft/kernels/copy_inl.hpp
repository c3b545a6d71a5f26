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

/// Stands in for a `Blender` where the source is opaque.
struct Overwriter {
    Pixels inside;

    HWY_INLINE void operator()(Pixel* HWY_RESTRICT to, Pixels source) const {
        hn::Store(hn::IfVecThenElse(inside, source, hn::Load(pixel_tag, to)), pixel_tag, to);
    }
};

/// Paints the groups that show, or with no `showing` all of the bounds.
HWY_INLINE void paint_copy(const Item& item, const Patch& patch, const Showing* showing, Tile& tile) {
    const Pixel* texels = item.texture->pixels;
    const ptrdiff_t stride = item.texture->stride;
    // The texel under the tile's corner may lie far outside the texture, so it is an index and not a pointer.
    const ptrdiff_t corner = (patch.y - item.y) * stride + (patch.x - item.x);
    const auto paint_columns = [&](auto make_blender) HWY_ATTR {
        int32_t column = patch.bounds.left & -lanes;
        do {
            const auto blend = make_blender(patch.inside(column));
            const auto paint_span = [&](RowSpan span) HWY_ATTR {
                blend_span(blend, span, texels + (corner + span.first * stride + column), stride, column_of(tile, column));
            };
            showing ? for_each_run(showing->visible.strips[column >> 3], paint_span)
                    : paint_span({patch.bounds.top, patch.bounds.bottom});
        } while ((column += lanes) < patch.bounds.right);
    };
    if (item.opaque && item.mode == Mode::over) {
        return paint_columns([](Pixels inside) HWY_ATTR { return Overwriter{inside}; });
    }
    with_mode(item.mode, [&](auto mode) HWY_ATTR {
        paint_columns([tint = item.tint](Pixels inside) HWY_ATTR { return Blender<decltype(mode)::value>(tint, inside); });
    });
}

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
