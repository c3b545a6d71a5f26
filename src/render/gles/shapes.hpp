#pragma once

#include "formats/coverage.hpp"
#include "formats/shape_placement.hpp"
#include "render/gles/records.hpp"

namespace pipit::gles {

/// Turns boxes and polygons into quads, whose pixels work out their own coverage.
class Shapes {
public:
    Shapes(Table& table, Buffer<Quad>& quads) : table_(table), quads_(quads) {}

    void add_box(const formats::PlacedBox& box, const formats::PlacedPaint& paint, const abi::Batch& batch);
    /// Cuts the polygon into cells. A pixel sums the edges that cross its cell, and one number for all those to the
    /// left, so the cost follows the outline. Empty cells are left out, and a row of full ones is one quad.
    void add_polygon(std::span<const abi::Edge> edges, const Transform& to_pixels, const formats::PlacedPaint& paint,
                     const abi::Batch& batch);

private:
    static constexpr int32_t cell_side = 16;

    [[nodiscard]] Quad painted(uint32_t kind, const formats::PlacedPaint& paint, Blend blend);
    void list_crossings(const formats::RowEdge& edge, const PixelRect& clip);
    void add_cell(Quad quad, const PixelRect& cell, const PixelRect& clip, const int32_t* covers,
                  std::span<const uint64_t> crossings);

    Table& table_;
    Buffer<Quad>& quads_;
    Buffer<formats::RowEdge> edges_;
    Buffer<uint64_t> crossings_;
};

} // namespace pipit::gles
