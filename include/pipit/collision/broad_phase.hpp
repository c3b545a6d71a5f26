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

    /// It gives the same answer either way round.
    [[nodiscard]] constexpr bool meets(LayerFilter other) const {
        return (layers & other.mask) != 0 && (mask & other.layers) != 0;
    }
};

namespace detail {

/// Level strips, each cut into cells, which are numbered along one strip after another. What lies outside the grid
/// belongs to the nearest cell.
struct StripGrid {
    Vec2 corner;
    Vec2 cells_per_unit;
    int32_t strips = 1;
    int32_t column_bits = 0;
};

} // namespace detail

/// Finds which of many boxes overlap. It is quicker when most are as they were in the last call, but the answer never
/// depends on that, so it is not state.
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
    void sort_pairs(size_t boxes);
    void enter(const detail::StripGrid& grid, std::span<const Rect> boxes);
    void search(std::span<const Rect> boxes, std::span<const LayerFilter> filters);
    [[nodiscard]] bool list_changes(std::span<const Rect> boxes, std::span<const LayerFilter> filters);
    [[nodiscard]] bool index_base();
    void search_changes();
    void merge_with_base();

    /// The last full search.
    struct Base {
        enum class Index : uint8_t { unmade, made, useless };

        Buffer<Rect> boxes;
        Buffer<LayerFilter> filters;
        Buffer<Pair> pairs;
        Index index = Index::unmade;
        detail::StripGrid grid;
        Buffer<uint32_t> entries; ///< Sorted by cell.
        Buffer<float> sides;      ///< The entries' left sides, then their tops, rights and bottoms.
        Buffer<uint32_t> starts;  ///< Each cell's first entry.
        int32_t widest = 0;       ///< In cells.
    } base_;

    /// The boxes that differ from it.
    struct Changes {
        Buffer<uint8_t> marks;
        Buffer<uint32_t> indices;
        Buffer<Rect> boxes;
        Buffer<LayerFilter> filters;
    } changes_;

    Buffer<Pair> items_;
    Buffer<Pair> spare_;
    Buffer<uint32_t> counts_;
    Buffer<uint32_t> columns_;
};

} // namespace pipit
