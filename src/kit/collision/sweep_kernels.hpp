#pragma once

// The broad phase's inner loops. The plane is cut into level strips, and each strip into narrow cells. A box has an
// entry in each strip that it touches. With the entries sorted by the cell of their left edge, a box's partners are
// among the few entries that follow its own.

#include <pipit/collision/broad_phase.hpp>

namespace pipit::kit {

using detail::StripGrid;

struct SweepKernels {
    /// An entry is a cell in `a` and a box's index in `b`. This bit of `b` marks all but a box's first.
    static constexpr uint32_t repeat = 1u << 31;

    const char* name;
    /// Lists the entries of all boxes.
    void (*enter)(const StripGrid& grid, std::span<const Rect> boxes, Buffer<BroadPhase::Pair>& entries);
    /// Lists the pairs among sorted entries, in any order.
    void (*sweep)(const StripGrid& grid, std::span<const Rect> boxes, std::span<const LayerFilter> filters,
                  Buffer<BroadPhase::Pair>& entries, Buffer<uint32_t>& scratch, Buffer<BroadPhase::Pair>& pairs);
    /// Replaces each count with the sum of those before it. They come in eights.
    void (*sum_up)(Buffer<uint32_t>& counts);
    /// A bit for each of 16 boxes that overlaps `box`. Their lefts, tops, rights and bottoms are `stride` apart.
    uint32_t (*overlapping)(const Rect& box, const float* sides, size_t stride);
};

/// Those that this CPU can run, fastest first.
[[nodiscard]] std::span<const SweepKernels> usable_sweep_kernels();

} // namespace pipit::kit
