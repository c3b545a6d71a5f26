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

/// The texel under a tile's top left pixel. It may lie far outside the texture, so it is an index and not a pointer.
HWY_INLINE ptrdiff_t corner_texel(const Item& item, const Patch& patch) {
    return ptrdiff_t{patch.y - item.y} * item.texture->stride + (patch.x - item.x);
}

/// Paints the groups that show.
HWY_INLINE void paint_copy(const Item& item, const Patch& patch, const Showing& showing, Tile& tile) {
    const Pixel* texels = item.texture->pixels;
    const ptrdiff_t stride = item.texture->stride;
    const ptrdiff_t corner = corner_texel(item, patch);
    with_mode(item.mode, [&](auto mode) HWY_ATTR {
        for (int32_t column = patch.bounds.left & -lanes; column < patch.bounds.right; column += lanes) {
            const Rows rows = showing.visible.strips[column >> 3];
            Pixel* to = column_of(tile, column);
            const ptrdiff_t top = corner + column;
            if (mode() == Mode::over && item.opaque && replaces(item, rows, showing.solid.strips[column >> 3])) {
                for_each_row(rows, [&](ptrdiff_t row) HWY_ATTR {
                    hn::Store(hn::LoadU(pixel_tag, texels + (top + row * stride)), pixel_tag, to + row * group_width);
                });
                continue;
            }
            const Blender<mode()> blend(item.tint, patch.inside(column));
            for_each_row(rows, [&](ptrdiff_t row) HWY_ATTR {
                blend(to + row * group_width, hn::LoadU(pixel_tag, texels + (top + row * stride)));
            });
        }
    });
}

/// Paints all of the bounds. For a small item that is faster than skipping: its loops are easy to predict.
HWY_INLINE void paint_whole_copy(const Item& item, const Patch& patch, Tile& tile) {
    const ptrdiff_t stride = item.texture->stride;
    const ptrdiff_t top = corner_texel(item, patch) + patch.bounds.top * stride;
    const Pixel* texels = item.texture->pixels;
    const Pixel tint = item.tint;
    with_mode(item.mode, [&](auto mode) HWY_ATTR {
        for (int32_t column = patch.bounds.left & -lanes; column < patch.bounds.right; column += lanes) {
            const Blender<mode()> blend(tint, patch.inside(column));
            Pixel* to = column_of(tile, column) + patch.bounds.top * group_width;
            const Pixel* from = texels + (top + column);
            for (int32_t left = patch.bounds.height(); left > 0; --left, to += group_width, from += stride) {
                blend(to, hn::LoadU(pixel_tag, from));
            }
        }
    });
}

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
