// Finds the pixels of a tile that triangles cover, and tests their depth.

#if defined(PIPIT_SCENE3_COVER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SCENE3_COVER_INL
#undef PIPIT_SCENE3_COVER_INL
#else
#define PIPIT_SCENE3_COVER_INL
#endif

#include "render/soft/scene3/kernels/vectors_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::scene3::HWY_NAMESPACE {

/// `first + across * x + down * y` at the pixel that is (x, y) from a triangle's left and top. It may wrap around.
struct Slope {
    Lanes<int32_t> first;
    Lanes<int32_t> across;
    Lanes<int32_t> down;
};

/// A vector of triangles, set up for one tile.
struct Pack {
    /// Three edges, which are exact and are negative for pixels outside, and then nearness.
    Slope slopes[4];
    /// Bounds in the tile. Left and top are those of a block.
    Lanes<int32_t> left;
    Lanes<int32_t> top;
    Lanes<int32_t> right;
    Lanes<int32_t> bottom;
    uint32_t shader;
    int32_t count; ///< Those in front that have this shader.
};

/// `flip` is all ones for triangles that go anticlockwise. Places are in subpixels, from its first pixel.
HWY_INLINE void set_up_edge(Ints from_x, Ints from_y, Ints to_x, Ints to_y, Ints flip, Slope& edge) {
    const Ints across = hn::Xor(from_y - to_y, flip) - flip;
    const Ints down = hn::Xor(to_x - from_x, flip) - flip;
    // A pixel on the edge is inside only if that is a left edge or a top one.
    const Ints owns = ones_in(hn::Gt(across - ones_in(hn::Gt(down, ints(0))), ints(0)));
    // Pixels are whole steps apart, so dropping the bits below a step changes no sign, and the rest fits 32 bits.
    const Ints x = hn::Neg(from_x);
    const Ints y = hn::Neg(from_y);
    const Ints fraction = ints(subpixels - 1);
    const Ints exact =
        across * hn::ShiftRight<subpixel_bits>(x) + down * hn::ShiftRight<subpixel_bits>(y) +
        hn::ShiftRight<subpixel_bits>(across * hn::And(x, fraction) + down * hn::And(y, fraction) + hn::Not(owns));
    // If it does not fit, the edge is far from the tile, within which steps add up to less than 2^29.
    const Floats rough = to_floats(across) * to_floats(x) + to_floats(down) * to_floats(y);
    const Ints distant = hn::Xor(hn::ShiftRight<31>(int_bits(rough)), ints(1 << 30));
    edge.first.set(chosen(ones_in(hn::Lt(hn::Abs(rough), floats(0x1p38f))), exact, distant));
    edge.across.set(across);
    edge.down.set(down);
}

/// Nearness in 30 bits. Beyond a triangle it may be anything, so whole turns of the 32 bits are taken off first.
HWY_INLINE Ints fixed_nearness(Floats nearness) {
    const Floats turns = from_whole(hn::Min(hn::Max(nearness * floats(0.25f), floats(-1e6f)), floats(1e6f)));
    return hn::ShiftLeft<1>(hn::ConvertTo(int_tag, turns * floats(0x1p31f)));
}

/// Sets up the first of `indices`, which are not empty, for the tile at (x, y).
HWY_NOINLINE inline void set_up(const Triangle* all, std::span<const uint32_t> indices, int32_t x, int32_t y,
                                Pack& pack) {
    const size_t last = indices.size() - 1;
    const Triangle* triangles[lanes];
    for (size_t lane = 0; lane < lanes; ++lane) {
        triangles[lane] = &all[indices[min(lane, last)]];
        __builtin_prefetch(&all[indices[min(lane + 2 * lanes, last)]]);
    }
    const Four ending = gathered([&](int32_t lane) { return &triangles[lane]->left; });
    pack.shader = triangles[0]->shader;
    const uint32_t alike = lanes_of(ones_in(hn::Eq(ending.c, ints(static_cast<int32_t>(pack.shader)))));
    pack.count = static_cast<int32_t>(min<size_t>(std::countr_one(alike), indices.size()));
    const Bounds box = bounds_in_tile(ending, x, y);
    const Ints left = hn::And(box.left, ints(-block_width));
    const Ints top = hn::And(box.top, ints(-block_height));
    pack.left.set(left);
    pack.top.set(top);
    pack.right.set(box.right);
    pack.bottom.set(box.bottom);

    const auto corner = [&](int32_t k) HWY_ATTR {
        const Four place = gathered([&](int32_t lane) { return &triangles[lane]->corners[k]; });
        return Four{place.a - hn::ShiftLeft<subpixel_bits>(left + ints(x)),
                    place.b - hn::ShiftLeft<subpixel_bits>(top + ints(y)), place.c, place.d};
    };
    const Four a = corner(0);
    const Four b = corner(1);
    const Four c = corner(2);
    const Ints flip = hn::ShiftRight<31>(ending.d);
    set_up_edge(a.a, a.b, b.a, b.b, flip, pack.slopes[0]);
    set_up_edge(b.a, b.b, c.a, c.b, flip, pack.slopes[1]);
    set_up_edge(c.a, c.b, a.a, a.b, flip, pack.slopes[2]);

    const Floats scale = reciprocal(float_bits(ending.d));
    const Floats to_b = (float_bits(b.c) - float_bits(a.c)) * scale;
    const Floats to_c = (float_bits(c.c) - float_bits(a.c)) * scale;
    const Floats across = to_b * to_floats(c.b - a.b) - to_c * to_floats(b.b - a.b);
    const Floats down = to_c * to_floats(b.a - a.a) - to_b * to_floats(c.a - a.a);
    // It is rounded at a pixel that does not depend on the size of a block.
    const Ints lower = box.top - top;
    const Floats rise = down * to_floats(a.b - hn::ShiftLeft<subpixel_bits>(lower));
    const Ints step_down = fixed_nearness(down * floats(subpixels));
    pack.slopes[3].first.set(fixed_nearness(float_bits(a.c) - (across * to_floats(a.a) + rise)) -
                             hn::And(hn::Neg(lower), step_down));
    pack.slopes[3].across.set(fixed_nearness(across * floats(subpixels)));
    pack.slopes[3].down.set(step_down);
}

/// For each of a triangle's columns of blocks, rows that hold all of its pixels there. They count from its top.
struct Columns {
    static constexpr int32_t count = tile_side / block_width;

    alignas(32) int32_t top[count];
    alignas(32) int32_t bottom[count];
};

HWY_INLINE void narrow_columns(const Pack& pack, int32_t lane, Columns& columns) {
    for (int32_t first = 0; first * block_width < pack.right[lane] - pack.left[lane]; first += lanes) {
        Floats top = floats(0);
        Floats last = to_floats(ints(pack.bottom[lane] - pack.top[lane] - 1));
        for (const Slope& edge : std::span(pack.slopes, 3)) {
            const int32_t across = edge.across[lane];
            const int32_t down = edge.down[lane];
            const int32_t innermost = edge.first[lane] + max(across, 0) * (block_width - 1);
            const Floats value = to_floats(ints(innermost) + counting(first) * ints(across * block_width));
            // An upright edge passes for a very steep one.
            const Floats crossing = value * floats(down != 0 ? -1 / static_cast<float>(down) : -128);
            const FloatMask above = hn::RebindMask(float_tag, hn::Gt(ints(down), ints(-1)));
            top = hn::IfThenElse(above, hn::Max(top, crossing), top);
            last = hn::IfThenElse(above, last, hn::Min(last, crossing));
        }
        // Rounding nearly up and nearly down leaves room for the error of floats.
        const Ints first_row = rounded(hn::Min(top, floats(tile_side)) + floats(0.49f));
        hn::Store(hn::And(first_row, ints(-block_height)), int_tag, columns.top + first);
        hn::Store(rounded(hn::Max(last, floats(-1)) + floats(0.51f)), int_tag, columns.bottom + first);
    }
}

HWY_INLINE Four plus(const Four& a, const Four& b) { return {a.a + b.a, a.b + b.b, a.c + b.c, a.d + b.d}; }

/// Calls `visit(cell, outside, nearness)` for each block that one of a pack's triangles may cover. `outside` is
/// negative where it does not.
template <class Visit>
HWY_INLINE void for_each_block(const Pack& pack, int32_t lane, Visit visit) {
    const auto each_slope = [&](auto value) HWY_ATTR {
        return Four{value(pack.slopes[0]), value(pack.slopes[1]), value(pack.slopes[2]), value(pack.slopes[3])};
    };
    const Ints lane_x = hn::And(counting(0), ints(block_width - 1));
    const Ints lower_lanes = hn::Neg(hn::ShiftRight<2>(counting(0)));
    Four column = each_slope([&](const Slope& slope) HWY_ATTR {
        return ints(slope.first[lane]) + ints(slope.across[lane]) * lane_x +
               hn::And(ints(slope.down[lane]), lower_lanes);
    });
    const Four across =
        each_slope([&](const Slope& slope) HWY_ATTR { return hn::ShiftLeft<2>(ints(slope.across[lane])); });
    const Four down = each_slope([&](const Slope& slope)
                                     HWY_ATTR { return hn::ShiftLeft<block_height - 1>(ints(slope.down[lane])); });
    const auto walk_down = [&](Four at, ptrdiff_t cell, ptrdiff_t end) HWY_ATTR {
        do {
            visit(cell, hn::Or3(at.a, at.b, at.c), at.d);
            at = plus(at, down);
        } while ((cell += lanes) < end);
    };

    const int32_t width = pack.right[lane] - pack.left[lane];
    const int32_t height = pack.bottom[lane] - pack.top[lane];
    ptrdiff_t top = cell_at(pack.left[lane], pack.top[lane]);
    constexpr ptrdiff_t column_size = block_width * tile_side;
    if (!with_shortcuts || width * height <= 256) [[likely]] {
        for (int32_t x = 0; x < width; x += block_width, top += column_size, column = plus(column, across)) {
            walk_down(column, top, top + cell_at(0, height));
        }
        return;
    }
    Columns columns;
    narrow_columns(pack, lane, columns);
    for (int32_t i = 0; i * block_width < width; ++i, top += column_size, column = plus(column, across)) {
        if (columns.top[i] >= columns.bottom[i]) continue;
        const Ints blocks = hn::ShiftRight<block_height - 1>(ints(columns.top[i]));
        walk_down(plus(column, {down.a * blocks, down.b * blocks, down.c * blocks, down.d * blocks}),
                  top + cell_at(0, columns.top[i]), top + cell_at(0, columns.bottom[i]));
    }
}

/// All ones for the pixels of a block that are in `part` of the tile.
HWY_INLINE Ints block_within(size_t cell, const PixelRect& part) {
    const auto between = [](Floats places, int32_t first, int32_t end) HWY_ATTR {
        return hn::AndNot(hn::Lt(places, to_floats(ints(first))), hn::Lt(places, to_floats(ints(end))));
    };
    return ones_in(
        hn::And(between(block_columns(cell), part.left, part.right), between(block_rows(cell), part.top, part.bottom)));
}

} // namespace pipit::soft::scene3::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
