// The vector types that all kernels share, and arithmetic on pixels.
// Highway includes each of these files once for every instruction set, hence the guards that toggle.

#if defined(PIPIT_SOFT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SOFT_LANES_INL
#undef PIPIT_SOFT_LANES_INL
#else
#define PIPIT_SOFT_LANES_INL
#endif

#include <algorithm>
#include <bit>

#include <hwy/highway.h>

#include "formats/shuffle_inl.hpp"
#include "render/soft/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using namespace shuffles::HWY_NAMESPACE;

// A vector holds a whole group, or half of one.
inline constexpr hn::CappedTag<uint32_t, group_width> pixel_tag;
inline constexpr hn::RebindToSigned<std::remove_const_t<decltype(pixel_tag)>> int_tag;
inline constexpr hn::Rebind<float, std::remove_const_t<decltype(pixel_tag)>> float_tag;
inline constexpr hn::Repartition<uint16_t, std::remove_const_t<decltype(pixel_tag)>> word_tag;
inline constexpr hn::Repartition<uint8_t, std::remove_const_t<decltype(pixel_tag)>> byte_tag;
inline constexpr auto lanes = static_cast<int32_t>(hn::MaxLanes(pixel_tag));
static_assert(lanes == 4 || lanes == 8, "the software renderer needs SIMD of at least 128 bits");

/// False in a copy that is built for size. It leaves out code that only gives the same bytes sooner.
#ifdef PIPIT_IN_SMALL_COPY
inline constexpr bool with_shortcuts = false;
#else
inline constexpr bool with_shortcuts = true;
#endif

using Pixels = decltype(hn::Zero(pixel_tag));
using Ints = decltype(hn::Zero(int_tag));
using Floats = decltype(hn::Zero(float_tag));
using Words = decltype(hn::Zero(word_tag));
using IntMask = decltype(hn::FirstN(int_tag, 0));

HWY_INLINE Ints ints(int32_t value) { return hn::Set(int_tag, value); }
HWY_INLINE Floats floats(float value) { return hn::Set(float_tag, value); }
HWY_INLINE Words words(uint32_t value) { return hn::Set(word_tag, static_cast<uint16_t>(value)); }
/// `first`, `first + 1` and so on.
HWY_INLINE Ints counting(int32_t first) {
    alignas(32) static constexpr int32_t steps[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return hn::Load(int_tag, steps) + ints(first);
}
HWY_INLINE Ints clamped(Ints x, int32_t highest) { return hn::Min(hn::Max(x, hn::Zero(int_tag)), ints(highest)); }
HWY_INLINE Floats clamped(Floats x, float highest) { return hn::Min(hn::Max(x, floats(0)), floats(highest)); }

/// All ones in the lanes from column `left` up to `right`, for the vector that starts at `column`.
HWY_INLINE Pixels lanes_between(int32_t column, int32_t left, int32_t right) {
    const Ints columns = counting(column);
    const IntMask mask = hn::AndNot(hn::Gt(ints(left), columns), hn::Gt(ints(right), columns));
    return hn::BitCast(pixel_tag, hn::VecFromMask(int_tag, mask));
}

/// One bit for each lane of a mask.
template <class Tag, class Mask>
HWY_INLINE uint64_t bits_of(Tag tag, Mask mask) {
    uint8_t bits[8];
    hn::StoreMaskBits(tag, mask, bits);
    return bits[0];
}

/// The correctly rounded root, which ARMv7's vector unit only estimates.
HWY_INLINE Floats exact_sqrt(Floats x) {
#if HWY_ARCH_ARM_V7
    alignas(16) float values[lanes];
    hn::Store(x, float_tag, values);
    for (float& value : values) value = sqrt(value);
    return hn::Load(float_tag, values);
#else
    return hn::Sqrt(x);
#endif
}

using ChannelOrder = decltype(hn::Zero(byte_tag));

/// For `reordered`, to put a pixel's bytes in a 32-bit format.
HWY_INLINE ChannelOrder channel_order(abi::PixelFormat format) {
    alignas(16) static constexpr uint8_t orders[2][16] = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
                                                          {2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15}};
    return hn::LoadDup128(byte_tag, orders[format == abi::PixelFormat::bgra8888]);
}

HWY_INLINE Pixels reordered(Pixels pixels, ChannelOrder order) {
    return hn::BitCast(pixel_tag, lookup_bytes(pixels, order));
}

/// Pixels as 16-bit lanes from 0 to 255, which leaves room to multiply by a weight of up to 256.
struct Channels {
    Words red_blue;
    Words green_alpha;

    // GCC compiles an implicit constructor without the vector instructions that its members need.
    HWY_INLINE Channels() {}
    HWY_INLINE Channels(Words even, Words odd) : red_blue(even), green_alpha(odd) {}
};

HWY_INLINE Channels split(Pixels pixels) {
    const Words both = hn::BitCast(word_tag, pixels);
    return {hn::And(both, words(0xff)), hn::ShiftRight<8>(both)};
}

HWY_INLINE Pixels join(Channels channels) {
    return hn::BitCast(pixel_tag, hn::Or(channels.red_blue, hn::ShiftLeft<8>(channels.green_alpha)));
}

/// One weight for each pixel, in both of its 16-bit lanes.
HWY_INLINE Words spread(Ints weights) { return hn::BitCast(word_tag, hn::Or(weights, hn::ShiftLeft<16>(weights))); }

/// Each channel times its weight over 256, rounded down. A weight of 256 changes nothing.
HWY_INLINE Pixels scaled(Pixels pixels, Words red_blue_weight, Words green_alpha_weight) {
    // Each product is formed so that its upper byte lands where the channel belongs.
    const Words both = hn::BitCast(word_tag, pixels);
#if HWY_ARCH_X86
    const Words red_blue = hn::MulHigh(hn::ShiftLeft<8>(both), red_blue_weight);
#else // No one instruction gives a product's upper half.
    const Words red_blue = hn::ShiftRight<8>(hn::And(both, words(0xff)) * red_blue_weight);
#endif
    const Words green_alpha = hn::ShiftRight<8>(both) * green_alpha_weight;
    return hn::BitCast(pixel_tag, hn::OrAnd(red_blue, green_alpha, words(0xff00)));
}

/// `a` at weight 0 and `b` at 32767, rounded to the nearest.
HWY_INLINE Channels mixed(Channels a, Channels b, Words weight) {
    const hn::RebindToSigned<std::remove_const_t<decltype(word_tag)>> signed_tag;
    const auto mix = [&](Words from, Words to) HWY_ATTR {
        const auto part = hn::MulFixedPoint15(hn::BitCast(signed_tag, to - from), hn::BitCast(signed_tag, weight));
        return from + hn::BitCast(word_tag, part);
    };
    return {mix(a.red_blue, b.red_blue), mix(a.green_alpha, b.green_alpha)};
}

/// Rows from `first` up to but not including `end`. A loop over them is cheaper than one over a mask's bits.
struct RowSpan {
    ptrdiff_t first;
    ptrdiff_t end;
};

/// Calls `visit(row)` for each row in the mask, from the top.
template <class Visit>
HWY_INLINE void for_each_row(Rows rows, Visit visit) {
    for (; rows != 0; rows &= rows - 1) visit(static_cast<ptrdiff_t>(std::countr_zero(rows)));
}

/// Calls `visit(span)` for each unbroken run of rows in the mask.
template <class Visit>
HWY_INLINE void for_each_run(Rows rows, Visit visit) {
    while (rows != 0) {
        const Rows carried = rows + (rows & (0 - rows)); // The lowest run becomes one bit past its end.
        visit(RowSpan{std::countr_zero(rows), std::countr_zero(carried)});
        rows &= carried;
    }
}

/// An item's bounds within one tile.
struct Patch {
    int32_t x; ///< The tile's corner on the screen.
    int32_t y;
    PixelRect bounds; ///< From that corner.

    HWY_INLINE Patch(const Item& item, int32_t tile_x, int32_t tile_y)
        : x(tile_x),
          y(tile_y),
          bounds{max(item.left - x, 0), max(item.top - y, 0), min(item.right - x, tile_side),
                 min(item.bottom - y, tile_side)} {}

    [[nodiscard]] HWY_INLINE int32_t first_strip() const { return bounds.left >> 3; }
    [[nodiscard]] HWY_INLINE int32_t end_strip() const { return (bounds.right + 7) >> 3; }
    [[nodiscard]] HWY_INLINE Rows rows() const { return rows_between(bounds.top, bounds.bottom); }
    /// All ones in the lanes that are inside the bounds, for the vector that starts at `column`.
    [[nodiscard]] HWY_INLINE Pixels inside(int32_t column) const {
        return lanes_between(column, bounds.left, bounds.right);
    }
};

/// The top of the column of vectors that starts at `column` of a tile. Its rows are `group_width` apart.
HWY_INLINE Pixel* column_of(Tile& tile, int32_t column) { return tile.strips[column >> 3] + (column & 7); }

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
