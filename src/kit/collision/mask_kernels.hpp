#pragma once

#include <pipit/collision/collider.hpp>

namespace pipit {

/// The test of one mask against another, compiled once for each instruction set.
struct MaskKernels {
    /// The renderers add this to a texel coordinate, so that a pixel exactly between two texels takes one side.
    static constexpr float nudge = 64.5f / 65536;

    const char* name;
    bool (*overlap)(const Collider& a, const Collider& b);

    /// Those that this CPU can run, fastest first.
    [[nodiscard]] static std::span<const MaskKernels> usable();

    // What the kernels read.
    [[nodiscard]] static const Mask& mask(const Collider& c) { return *c.mask_; }
    [[nodiscard]] static const PixelRect& pixels(const Collider& c) { return c.pixels_; }
    [[nodiscard]] static bool aligned(const Collider& c) { return c.aligned_; }
    [[nodiscard]] static int32_t column(const Collider& c) { return c.column_; }
    [[nodiscard]] static int32_t row(const Collider& c) { return c.row_; }
    [[nodiscard]] static const auto& sampling(const Collider& c) { return c.sampling_; }
    [[nodiscard]] static bool overlap_pieces(const Collider& a, const Collider& b) { return a.overlap_pieces(b); }
    [[nodiscard]] static const uint64_t* words(const Mask& mask) { return mask.words_.data(); }
    [[nodiscard]] static int32_t stride(const Mask& mask) { return mask.stride(); }
    static constexpr int32_t spare_rows = Mask::spare_rows;
};

} // namespace pipit
