// The last step for every item: its source pixels meet the tile's.

#if defined(PIPIT_SOFT_BLEND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SOFT_BLEND_INL
#undef PIPIT_SOFT_BLEND_INL
#else
#define PIPIT_SOFT_BLEND_INL
#endif

#include "render/soft/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::HWY_NAMESPACE {

HWY_INLINE Pixels saturated_sum(Pixels a, Pixels b) {
    return hn::BitCast(pixel_tag, hn::SaturatedAdd(hn::BitCast(byte_tag, a), hn::BitCast(byte_tag, b)));
}

/// Each pixel's alpha, in both of its 16-bit lanes.
HWY_INLINE Words alpha_of(Pixels pixels) {
    alignas(16) static constexpr uint8_t order[16] = {3,  128, 3,  128, 7,  128, 7,  128,
                                                      11, 128, 11, 128, 15, 128, 15, 128};
    return hn::BitCast(word_tag, lookup_bytes_or_0(pixels, hn::LoadDup128(byte_tag, order)));
}

/// Blends one column of vectors. Lanes outside `inside` are left as they are.
template <Mode mode>
class Blender {
public:
    HWY_INLINE Blender(Pixel tint, Pixels inside) : inside_(inside) {
        // A tint of 0 clears a lane, so a tinted source needs no mask of its own.
        const Channels channels = split(hn::And(hn::Set(pixel_tag, tint), inside));
        tint_ = {channels.red_blue + words(1), channels.green_alpha + words(1)};
    }

    HWY_INLINE void operator()(Pixel* HWY_RESTRICT to, Pixels source) const {
        source = mode == Mode::over ? hn::And(source, inside_) : scaled(source, tint_.red_blue, tint_.green_alpha);
        const Pixels below = hn::LoadU(pixel_tag, to);
        if constexpr (mode == Mode::add) {
            hn::StoreU(saturated_sum(source, below), pixel_tag, to);
        } else if constexpr (mode == Mode::multiply) {
            // What the source does not cover multiplies by one. Alpha's weight comes to 256 by the same sum.
            const Words uncovered = words(256) - alpha_of(source);
            const Channels color = split(source);
            hn::StoreU(scaled(below, hn::Min(color.red_blue + uncovered, words(256)),
                              hn::Min(color.green_alpha + uncovered, words(256))),
                       pixel_tag, to);
        } else {
            // With a weight of 256 - alpha, both ends are exact: clear changes nothing, and opaque leaves nothing.
            const Words uncovered = words(256) - alpha_of(source);
            hn::StoreU(saturated_sum(source, scaled(below, uncovered, uncovered)), pixel_tag, to);
        }
    }

private:
    Pixels inside_;
    Channels tint_;
};

/// Calls `visit` with `mode` as a type, so that the choice is made outside its loops.
template <class Visit>
HWY_INLINE void with_mode(Mode mode, Visit visit) {
    switch (mode) {
        case Mode::over: return visit(std::integral_constant<Mode, Mode::over>{});
        case Mode::tinted_over: return visit(std::integral_constant<Mode, Mode::tinted_over>{});
        case Mode::add: return visit(std::integral_constant<Mode, Mode::add>{});
        case Mode::multiply: return visit(std::integral_constant<Mode, Mode::multiply>{});
    }
}

/// Blends the given rows of a column from the same rows of `source`, which is a strip.
HWY_NOINLINE inline void blend_column(const Item& item, Pixels inside, Rows rows, const Pixel* source, Pixel* to) {
    with_mode(item.mode, [&](auto mode) HWY_ATTR {
        const Blender<mode()> blend(item.tint, inside);
        for_each_row(rows, [&](ptrdiff_t row) HWY_ATTR {
            blend(to + row * group_width, hn::Load(pixel_tag, source + row * group_width));
        });
    });
}

/// True if the rows can be written without reading the tile.
HWY_INLINE bool replaces(const Item& item, Rows rows, Rows solid) {
    return item.mode == Mode::over && item.hides && (rows & ~solid) == 0;
}

/// Paints an item that is not a copy. `sample(column, rows, out)` writes its source pixels for one column of vectors.
template <class Sample>
HWY_INLINE void paint_sampled(const Item& item, const Patch& patch, const Showing& showing, Workspace& workspace,
                              Sample sample) {
    for (int32_t column = patch.bounds.left & -lanes; column < patch.bounds.right; column += lanes) {
        const Rows rows = showing.visible.strips[column >> 3];
        if (rows == 0) continue;
        Pixel* to = column_of(workspace.tile, column);
        const bool direct = replaces(item, rows, showing.solid.strips[column >> 3]);
        sample(column, rows, direct ? to : workspace.source);
        if (!direct) blend_column(item, patch.inside(column), rows, workspace.source, to);
    }
}

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
