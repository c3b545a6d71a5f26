#pragma once

// Boxes and paints, mapped to pixels. Every float in the results is finite and modest, so that plain adds
// and multiplies give the same bits on every CPU.

#include <optional>

#include <pipit/abi/draw.hpp>

namespace pipit::formats {

struct PlacedPaint {
    static constexpr float full_weight = 32767;

    abi::PaintKind kind;
    Pixel color;
    Pixel other;
    /// Where a gradient starts, in pixel numbers: a pixel's centre has whole coordinates.
    Vec2 zero;
    /// A linear gradient's weight, from 0 to full, is the dot product of `along` and the way from `zero`. A radial
    /// one's is the length of that and the same with `across`.
    Vec2 along;
    Vec2 across;

    [[nodiscard]] bool opaque() const { return (color & other) >= 0xff000000; }
};

[[nodiscard]] PlacedPaint place_paint(const abi::Paint& paint, const Transform& to_pixels);

struct PlacedBox {
    Vec2 center; ///< In pixel numbers, as in `PlacedPaint`.
    Vec2 axis;
    Vec2 core; ///< Half the size, less the radius.
    float radius;
    float stroke;   ///< 0 if it is filled.
    float strength; ///< The weight of a covered pixel: 256, or less for a box that is thinner than a pixel.
    PixelRect bounds;
    bool whole_pixels; ///< It covers its bounds exactly.
};

/// Nothing if no pixel of `batch.clip` can be touched.
[[nodiscard]] std::optional<PlacedBox> place_box(const abi::Box& box, const abi::Batch& batch);

} // namespace pipit::formats
