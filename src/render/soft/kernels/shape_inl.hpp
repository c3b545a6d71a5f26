// Colours and gradients, through the coverage of a box or a polygon. Coverage is a weight from 0 to 256.

#if defined(PIPIT_SOFT_SHAPE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PIPIT_SOFT_SHAPE_INL
#undef PIPIT_SOFT_SHAPE_INL
#else
#define PIPIT_SOFT_SHAPE_INL
#endif

#include "render/soft/kernels/blend_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pipit::soft::HWY_NAMESPACE {

HWY_INLINE Floats to_floats(Ints x) { return hn::ConvertTo(float_tag, x); }
/// The nearest whole weight.
HWY_INLINE Ints to_weight(Floats x) { return hn::ConvertTo(int_tag, x + floats(0.5f)); }

/// Writes a paint for the given rows of the column of vectors at (`x`, `y`) on the screen.
HWY_NOINLINE inline void sample_paint(const PlacedPaint& paint, int32_t x, int32_t y, Rows rows,
                                      Pixel* HWY_RESTRICT out) {
    const Pixels color = hn::Set(pixel_tag, paint.color);
    if (paint.kind == abi::PaintKind::solid) {
        return for_each_row(rows,
                            [&](ptrdiff_t row) HWY_ATTR { hn::Store(color, pixel_tag, out + row * group_width); });
    }
    const Channels from = split(color);
    const Channels to = split(hn::Set(pixel_tag, paint.other));
    const Floats dx = to_floats(counting(x)) - floats(paint.zero.x);
    const Floats along_x = dx * floats(paint.along.x);
    const Floats across_x = dx * floats(paint.across.x);
    const bool radial = paint.kind == abi::PaintKind::radial;
    for_each_row(rows, [&](ptrdiff_t row) HWY_ATTR {
        const Floats dy = floats(static_cast<float>(y + row) - paint.zero.y);
        Floats weight = along_x + dy * floats(paint.along.y);
        if (radial) {
            const Floats across = across_x + dy * floats(paint.across.y);
            weight = exact_sqrt(weight * weight + across * across);
        }
        const Pixels pixels = join(mixed(from, to, spread(to_weight(clamped(weight, PlacedPaint::full_weight)))));
        hn::Store(pixels, pixel_tag, out + row * group_width);
    });
}

HWY_INLINE void apply_coverage(Ints weights, Pixel* pixels) {
    const Words weight = spread(weights);
    hn::Store(scaled(hn::Load(pixel_tag, pixels), weight, weight), pixel_tag, pixels);
}

/// The signed distance to a box's outline, negative inside, from points given relative to its centre.
HWY_INLINE Floats box_distance(const PlacedBox& box, Floats dx, Floats dy) {
    const Floats along = hn::Abs(dx * floats(box.axis.x) + dy * floats(box.axis.y)) - floats(box.core.x);
    const Floats across = hn::Abs(dy * floats(box.axis.x) - dx * floats(box.axis.y)) - floats(box.core.y);
    const Floats out_along = hn::Max(along, floats(0));
    const Floats out_across = hn::Max(across, floats(0));
    const Floats within = hn::Min(hn::Max(along, across), floats(0));
    return exact_sqrt(out_along * out_along + out_across * out_across) + within - floats(box.radius);
}

/// A `fill` item if `placed` is null.
HWY_NOINLINE inline void paint_box(const Item& item, const PlacedBox* placed, const PlacedPaint& paint,
                                   const Patch& patch, const Showing& showing, Workspace& workspace) {
    paint_sampled(item, patch, showing, workspace, [&](int32_t column, Rows rows, Pixel* out) HWY_ATTR {
        sample_paint(paint, patch.x + column, patch.y, rows, out);
        if (!placed) return;
        const PlacedBox box = *placed;
        const Floats dx = to_floats(counting(patch.x + column)) - floats(box.center.x);
        for_each_row(rows & ~showing.solid.strips[column >> 3], [&](ptrdiff_t row) HWY_ATTR {
            const Floats dy = floats(static_cast<float>(patch.y + row) - box.center.y);
            const Floats depth = floats(0.5f) - box_distance(box, dx, dy);
            Floats coverage = clamped(depth, 1);
            if (box.stroke > 0) coverage = coverage - clamped(depth - floats(box.stroke), 1);
            apply_coverage(to_weight(coverage * floats(box.strength)), out + row * group_width);
        });
    });
}

/// `formats::EdgePiece::area` for a vector of columns.
HWY_INLINE Ints piece_area(const formats::EdgePiece& piece, int32_t x) {
    const auto ramp_integral = [](Floats t) HWY_ATTR {
        const Floats ramp = clamped(t, 1);
        return ramp * (t - ramp * floats(0.5f));
    };
    const Floats from_left = to_floats(counting(x + 1)) - floats(piece.left);
    const Floats from_right = from_left - floats(piece.width);
    const Floats area = (ramp_integral(from_left) - ramp_integral(from_right)) * floats(piece.density);
    return hn::IfThenElse(hn::RebindMask(int_tag, hn::Ge(from_right, floats(1))), ints(piece.cover),
                          hn::ConvertTo(int_tag, area));
}

/// What a polygon's edges add to a tile, beside `Workspace::areas`.
struct EdgeSums {
    Groups crossed{};
    /// The area that is added to every pixel of a row, from each strip on.
    alignas(32) int32_t covers[tile_strips + 1][tile_side];
};

HWY_INLINE void sum_edges(std::span<const formats::RowEdge> edges, const Patch& patch, EdgeSums& sums,
                          Workspace& workspace) {
    const int32_t first_strip = patch.first_strip();
    const int32_t end_strip = patch.end_strip();
    const auto left = static_cast<float>(patch.x + first_strip * group_width);
    const auto right = static_cast<float>(patch.x + end_strip * group_width);
    std::memset(sums.covers[first_strip], 0, sizeof sums.covers[0] * (end_strip + 1 - first_strip));
    for (const formats::RowEdge& edge : edges) {
        if (min(edge.top_x, edge.bottom_x) > right + 1) continue;
        const int32_t first_row = max(edge.first_row() - patch.y, patch.bounds.top);
        const int32_t end_row = min(edge.end_row() - patch.y, patch.bounds.bottom);
        if (max(edge.top_x, edge.bottom_x) < left - 2) {
            for (int32_t row = first_row; row < end_row; ++row)
                sums.covers[first_strip][row] += edge.cover(patch.y + row);
            continue;
        }
        for (int32_t row = first_row; row < end_row; ++row) {
            const formats::EdgePiece piece = edge.piece(patch.y + row);
            const int32_t end = clamp(((piece.last_column() - patch.x) >> 3) + 1, first_strip, end_strip);
            for (int32_t strip = max((piece.first_column() - patch.x) >> 3, first_strip); strip < end; ++strip) {
                sums.crossed.strips[strip] |= Rows{1} << row;
                for (int32_t lane = 0; lane < group_width; lane += lanes) {
                    int32_t* area = workspace.areas[strip] + row * group_width + lane;
                    const Ints added = piece_area(piece, patch.x + strip * group_width + lane);
                    hn::Store(hn::Load(int_tag, area) + added, int_tag, area);
                }
            }
            sums.covers[end][row] += piece.cover;
        }
    }
}

HWY_NOINLINE inline void paint_polygon(const Item& item, std::span<const formats::RowEdge> edges,
                                       const PlacedPaint& paint, const Patch& patch, const Showing& showing,
                                       Workspace& workspace) {
    EdgeSums sums;
    sum_edges(edges, patch, sums, workspace);
    alignas(32) int32_t cover[tile_side] = {};
    for (int32_t strip = patch.first_strip(); strip < patch.end_strip(); ++strip) {
        // A group that no edge crosses has one coverage, which is nearly always none or all.
        Rows empty = 0;
        Rows full = 0;
        for (int32_t row = patch.bounds.top & -lanes; row < patch.bounds.bottom; row += lanes) {
            const Ints sum = hn::Load(int_tag, cover + row) + hn::Load(int_tag, sums.covers[strip] + row);
            hn::Store(sum, int_tag, cover + row);
            empty |= bits_of(int_tag, hn::Eq(sum, ints(0))) << row;
            full |= bits_of(int_tag, hn::Gt(hn::Abs(sum), ints(formats::full_area - 1))) << row;
        }
        const Rows crossed = sums.crossed.strips[strip];
        const Rows rows = showing.visible.strips[strip] & (crossed | ~empty);
        for (int32_t lane = 0; lane < group_width; lane += lanes) {
            const int32_t column = strip * group_width + lane;
            int32_t* areas = workspace.areas[strip] + lane;
            sample_paint(paint, patch.x + column, patch.y, rows, workspace.source);
            for_each_row(crossed | (rows & ~full), [&](ptrdiff_t row) HWY_ATTR {
                const Ints area = hn::Load(int_tag, areas + row * group_width) + ints(cover[row]);
                hn::Store(ints(0), int_tag, areas + row * group_width);
                const Ints weight = hn::ShiftRight<4>(hn::Min(hn::Abs(area), ints(formats::full_area)) + ints(8));
                apply_coverage(weight, workspace.source + row * group_width);
            });
            blend_column(item, patch.inside(column), rows, workspace.source, column_of(workspace.tile, column));
        }
    }
}

} // namespace pipit::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
