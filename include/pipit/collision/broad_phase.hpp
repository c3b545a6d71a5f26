#pragma once

#include <pipit/base/buffer.hpp>
#include <pipit/base/geometry.hpp>

namespace pipit {

/// Up to 16 kinds of thing, which the game defines as bits: `enum : pipit::Layers { player = 1, enemy = 2 };`
using Layers = uint16_t;
inline constexpr Layers all_layers = 0xffff;

/// Two things meet only if each is in a layer of the other's mask.
struct LayerFilter {
    Layers layers = 1;
    Layers mask = all_layers;

    [[nodiscard]] constexpr bool meets(LayerFilter other) const {
        return (layers & other.mask) != 0 && (mask & other.layers) != 0;
    }
};

/// Finds which of many boxes overlap. It keeps only memory from one call to the next, so it is not state.
class BroadPhase {
public:
    /// Two indices, with `a` the lower.
    struct Pair {
        uint32_t a;
        uint32_t b;

        constexpr bool operator==(const Pair&) const = default;
    };

    /// The pairs for which `Rect::overlaps` and `LayerFilter::meets` are true, sorted by `a` and then `b`. They last
    /// until the next call. Boxes past the end of `filters` have the default. A negative size or a NaN meets nothing.
    [[nodiscard]] std::span<const Pair> pairs(std::span<const Rect> boxes, std::span<const LayerFilter> filters = {});
    /// Makes room for so many boxes, with up to three pairs for each.
    void reserve(size_t boxes);

private:
    void sort(uint32_t Pair::* key, int bits);

    Buffer<Pair> items_;
    Buffer<Pair> spare_;
    Buffer<uint32_t> counts_;
    Buffer<uint32_t> columns_;
};

} // namespace pipit
