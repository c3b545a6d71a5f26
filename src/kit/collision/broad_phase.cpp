#include <bit>

#include "kit/collision/sweep_kernels.hpp"

namespace pipit {
namespace {

/// The third highest of some numbers, which one or two strays do not move.
class Peak {
public:
    void add(float value) {
        for (float& kept : highest_) value = min(value, std::exchange(kept, max(kept, value)));
    }
    [[nodiscard]] float get() const { return highest_[2]; }

private:
    float highest_[3] = {-0x1p100f, -0x1p100f, -0x1p100f};
};

/// Fits a grid to a sample of the boxes. It decides only how fast the search is.
kit::StripGrid fit_grid(std::span<const Rect> boxes) {
    constexpr size_t most = 64;
    Vec2 sizes[most];
    size_t count = 0;
    Peak left, top, right, bottom, width, height;
    for (uint32_t i = 0; i < min(boxes.size(), most); ++i) {
        // Steps of the golden ratio fall in with no pattern in the list.
        const Rect& box =
            boxes[boxes.size() <= most ? i : static_cast<size_t>(uint64_t{i * 0x9e3779b9u} * boxes.size() >> 32)];
        if (!(box.width >= 0 && box.height >= 0 && abs(box.x) + abs(box.y) + box.width + box.height < 0x1p60f))
            continue;
        left.add(-box.x);
        top.add(-box.y);
        right.add(box.x);
        bottom.add(box.y);
        width.add(box.width);
        height.add(box.height);
        sizes[count++] = box.size();
    }
    if (count < 8) return {{}, {}, 1, 0};

    Vec2 usual;
    for (const Vec2 size : std::span(sizes, count)) usual += {min(size.x, width.get()), min(size.y, height.get())};
    usual /= static_cast<float>(count);
    const Vec2 spread{right.get() + left.get(), bottom.get() + top.get()};
    const Vec2 margin = spread / 8 + usual + Vec2{0x1p-20f, 0x1p-20f};
    const Vec2 extent = spread + margin * 2;
    const auto cells = [&](float length, float cell) {
        return to_int(clamp(length / cell, 1.0f, static_cast<float>(min<size_t>(16 * boxes.size(), 1 << 15))));
    };
    // A strip three boxes high holds few repeats, yet so few boxes that one vector takes in all of a box's neighbours.
    const int32_t strips = cells(extent.y, 3 * usual.y);
    const int32_t column_bits = std::bit_width(static_cast<uint32_t>(cells(extent.x, usual.x)));
    return {Vec2{-left.get(), -top.get()} - margin,
            Vec2{static_cast<float>(1 << column_bits), static_cast<float>(strips)} / extent, strips,
            min(column_bits, 15)};
}

} // namespace

void BroadPhase::reserve(size_t boxes) {
    items_.reserve(3 * boxes);
    spare_.reserve(3 * boxes);
    counts_.reserve(min<size_t>(12 * boxes, 1 << 15));
    columns_.reserve(8 * (2 * boxes + 32));
}

/// A stable radix sort of `items_`, with digits as wide as their number pays for.
void BroadPhase::sort(uint32_t Pair::* key, int bits) {
    if (items_.size() < 2 || bits == 0) return;
    const int widest = clamp(static_cast<int>(std::bit_width(items_.size())) + 1, 4, 15);
    const int passes = (bits + widest - 1) / widest;
    const int digit = (bits + passes - 1) / passes;
    const uint32_t mask = (1u << digit) - 1;
    counts_.resize(mask + 1);
    spare_.resize(items_.size());
    uint32_t* const counts = counts_.data();
    for (int shift = 0; shift < bits; shift += digit) {
        std::memset(counts, 0, counts_.size() * sizeof *counts);
        for (const Pair& item : items_) ++counts[item.*key >> shift & mask];
        uint32_t total = 0;
#pragma GCC unroll 4
        for (uint32_t& count : counts_) total += std::exchange(count, total);
        Pair* const sorted = spare_.data();
        for (const Pair& item : items_) sorted[counts[item.*key >> shift & mask]++] = item;
        std::swap(items_, spare_);
    }
}

std::span<const BroadPhase::Pair> BroadPhase::pairs(std::span<const Rect> boxes, std::span<const LayerFilter> filters) {
    if (boxes.size() < 2) return {};
    const kit::SweepKernels& kernels = kit::usable_sweep_kernels()[0];
    const kit::StripGrid grid = fit_grid(boxes);
    kernels.enter(grid, boxes, items_);
    sort(&Pair::a, grid.column_bits + static_cast<int>(std::bit_width(static_cast<uint32_t>(grid.strips - 1))));
    kernels.sweep(grid, boxes, filters, items_, columns_, spare_);
    std::swap(items_, spare_);
    const auto index_bits = static_cast<int>(std::bit_width(boxes.size() - 1));
    sort(&Pair::b, index_bits);
    sort(&Pair::a, index_bits);
    return {items_.data(), items_.size()};
}

} // namespace pipit
