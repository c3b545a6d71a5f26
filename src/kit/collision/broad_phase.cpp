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

template <class T>
void copy(std::span<const T> from, Buffer<T>& to) {
    to.resize(from.size());
    if (!from.empty()) std::memcpy(to.data(), from.data(), from.size_bytes());
}

LayerFilter filter_at(std::span<const LayerFilter> filters, size_t i) {
    return i < filters.size() ? filters[i] : LayerFilter{};
}

/// The most cells by which a box's right edge can be past its left.
int32_t cells_across(const Rect& box, const kit::StripGrid& grid) {
    return min(to_int((box.right() - box.x) * grid.cells_per_unit.x + 1.125f), 1 << 16);
}

} // namespace

void BroadPhase::reserve(size_t boxes) {
    base_.boxes.reserve(boxes);
    base_.filters.reserve(boxes);
    base_.pairs.reserve(3 * boxes);
    base_.entries.reserve(2 * boxes);
    base_.sides.reserve(4 * (2 * boxes + 16));
    base_.starts.reserve(4 * boxes + 1);
    changes_.marks.reserve(boxes);
    changes_.indices.reserve(boxes / 4 + 1);
    changes_.boxes.reserve(boxes / 4 + 1);
    changes_.filters.reserve(boxes / 4 + 1);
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
    counts_.resize(max<size_t>(mask + 1, 8));
    constexpr size_t batch = 8;
    const kit::SweepKernels& kernels = kit::usable_sweep_kernels()[0];
    uint32_t* const counts = counts_.data();
    // Items are read in batches, before any is written. On many CPUs a load waits until every earlier store's address
    // is known, and here those addresses are themselves loaded. Items of all ones fill the last batch, and sort last.
    const size_t size = items_.size();
    while (items_.size() % batch != 0) items_.push_back({UINT32_MAX, UINT32_MAX});
    spare_.resize(items_.size());
    for (int shift = 0; shift < bits; shift += digit) {
        const auto each_batch = [&](auto work) {
            for (const Pair *next = items_.begin(), *end = items_.end(); next != end; next += batch) {
                uint32_t digits[batch];
#pragma GCC unroll 8
                for (size_t i = 0; i < batch; ++i) digits[i] = next[i].*key >> shift & mask;
                work(next, digits);
            }
        };
        std::memset(counts, 0, counts_.size() * sizeof *counts);
        each_batch([counts](const Pair*, const uint32_t* digits) {
#pragma GCC unroll 8
            for (size_t i = 0; i < batch; ++i) ++counts[digits[i]];
        });
        kernels.sum_up(counts_);
        each_batch([counts, sorted = spare_.data()](const Pair* next, uint32_t* places) {
#pragma GCC unroll 8
            for (size_t i = 0; i < batch; ++i) places[i] = counts[places[i]]++;
            Pair moved[batch];
            std::memcpy(moved, next, sizeof moved);
#pragma GCC unroll 8
            for (size_t i = 0; i < batch; ++i) sorted[places[i]] = moved[i];
        });
        std::swap(items_, spare_);
    }
    items_.resize(size);
}

void BroadPhase::sort_pairs(size_t boxes) {
    const auto bits = static_cast<int>(std::bit_width(boxes - 1));
    sort(&Pair::b, bits);
    sort(&Pair::a, bits);
}

/// Leaves the boxes' entries in `items_`, sorted by cell.
void BroadPhase::enter(const kit::StripGrid& grid, std::span<const Rect> boxes) {
    kit::usable_sweep_kernels()[0].enter(grid, boxes, items_);
    sort(&Pair::a, grid.column_bits + static_cast<int>(std::bit_width(static_cast<uint32_t>(grid.strips - 1))));
}

/// Leaves the pairs in `items_`, unsorted.
void BroadPhase::search(std::span<const Rect> boxes, std::span<const LayerFilter> filters) {
    items_.clear();
    if (boxes.size() < 2) return;
    const kit::StripGrid grid = fit_grid(boxes);
    enter(grid, boxes);
    kit::usable_sweep_kernels()[0].sweep(grid, boxes, filters, items_, columns_, spare_);
    std::swap(items_, spare_);
}

/// False if so many have changed that a full search is quicker.
bool BroadPhase::list_changes(std::span<const Rect> boxes, std::span<const LayerFilter> filters) {
    if (boxes.size() != base_.boxes.size() || filters.size() != base_.filters.size()) return false;
    changes_.marks.resize(boxes.size());
    uint8_t* const marks = changes_.marks.data();
    const Rect* const old = base_.boxes.data();
    const LayerFilter* const old_filters = base_.filters.data();
    size_t count = 0;
    for (size_t i = 0; i < boxes.size(); ++i) {
        bool changed =
            std::memcmp(&boxes[i], &old[i], sizeof(Rect)) != 0; // NOLINT(bugprone-suspicious-memory-comparison)
        if (i < filters.size())
            changed |= std::bit_cast<uint32_t>(filters[i]) != std::bit_cast<uint32_t>(old_filters[i]);
        marks[i] = changed;
        count += changed;
        if (count > boxes.size() / 4) return false;
    }
    changes_.indices.clear();
    changes_.boxes.clear();
    changes_.filters.clear();
    for (uint32_t i = 0; changes_.indices.size() < count; ++i) {
        if (marks[i] == 0) continue;
        changes_.indices.push_back(i);
        changes_.boxes.push_back(boxes[i]);
        if (i < filters.size()) changes_.filters.push_back(filters[i]);
    }
    return true;
}

/// False if the base's boxes are too wide or too scattered for a table of cells to pay.
bool BroadPhase::index_base() {
    if (base_.index != Base::Index::unmade) return base_.index == Base::Index::made;
    base_.index = Base::Index::useless;
    base_.grid = fit_grid(base_.boxes);
    base_.widest = 0;
    for (const Rect& box : base_.boxes) base_.widest = max(base_.widest, cells_across(box, base_.grid));
    const size_t cells = static_cast<size_t>(base_.grid.strips) << base_.grid.column_bits;
    if (base_.widest > 12 || cells > 4 * base_.boxes.size()) return false;

    enter(base_.grid, base_.boxes);
    base_.entries.clear();
    base_.starts.clear();
    const size_t stride = items_.size() + 16;
    base_.sides.resize(4 * stride);
    std::memset(base_.sides.data(), 0, 4 * stride * sizeof(float));
    for (const Pair entry : items_) {
        while (base_.starts.size() <= entry.a) base_.starts.push_back(static_cast<uint32_t>(base_.entries.size()));
        const Rect& box = base_.boxes[entry.b & ~kit::SweepKernels::repeat];
        const float sides[] = {box.x, box.y, box.right(), box.bottom()};
        for (size_t i = 0; i < 4; ++i) base_.sides[i * stride + base_.entries.size()] = sides[i];
        base_.entries.push_back(entry.b);
    }
    while (base_.starts.size() <= cells) base_.starts.push_back(static_cast<uint32_t>(base_.entries.size()));
    base_.index = Base::Index::made;
    return true;
}

/// Leaves in `items_` the pairs that a changed box is in, unsorted.
void BroadPhase::search_changes() {
    constexpr uint32_t repeat = kit::SweepKernels::repeat;
    search(changes_.boxes, changes_.filters);
    for (Pair& pair : items_) pair = {changes_.indices[pair.a], changes_.indices[pair.b]};

    const kit::SweepKernels& kernels = kit::usable_sweep_kernels()[0];
    kernels.enter(base_.grid, changes_.boxes, spare_);
    const int32_t columns = 1 << base_.grid.column_bits;
    for (const Pair entry : spare_) {
        const uint32_t own = changes_.indices[entry.b & ~repeat];
        const Rect box = changes_.boxes[entry.b & ~repeat];
        const LayerFilter filter = filter_at(changes_.filters, entry.b & ~repeat);
        const auto cell = static_cast<int32_t>(entry.a);
        const uint32_t first = base_.starts[max(cell - base_.widest, cell & -columns)];
        const uint32_t end = base_.starts[min(cell + cells_across(box, base_.grid), cell | (columns - 1)) + 1];
        for (uint32_t from = first; from < end; from += 16) {
            uint32_t found = kernels.overlapping(box, &base_.sides[from], base_.sides.size() / 4);
            for (found &= (1u << min(end - from, 16u)) - 1; found != 0; found &= found - 1) {
                const uint32_t item = base_.entries[from + std::countr_zero(found)];
                const uint32_t other = item & ~repeat;
                // It is added and perhaps taken back, since a branch could not be predicted.
                items_.push_back({min(own, other), max(own, other)});
                const int met = int{(item & entry.b) < repeat} & (changes_.marks[other] ^ 1);
                items_.resize(items_.size() - (filter.meets(filter_at(base_.filters, other)) ? 1 - met : 1));
            }
        }
    }
}

/// Adds to the sorted `items_` the base's pairs that no change has touched.
void BroadPhase::merge_with_base() {
    const auto order = [](Pair pair) { return uint64_t{pair.a} << 32 | pair.b; };
    spare_.resize(items_.size() + base_.pairs.size() + 1);
    items_.push_back({UINT32_MAX, UINT32_MAX});
    const uint8_t* const marks = changes_.marks.data();
    const Pair* fresh = items_.data();
    Pair* next = spare_.data();
    for (const Pair old : base_.pairs) {
        if ((marks[old.a] | marks[old.b]) != 0) continue;
        while (order(*fresh) < order(old)) *next++ = *fresh++;
        *next++ = old;
    }
    while (fresh != &items_.back()) *next++ = *fresh++;
    spare_.resize(static_cast<size_t>(next - spare_.data()));
    std::swap(items_, spare_);
}

std::span<const BroadPhase::Pair> BroadPhase::pairs(std::span<const Rect> boxes, std::span<const LayerFilter> filters) {
    constexpr size_t few = 256; // which take a few microseconds either way
    const bool alike = boxes.size() > few && list_changes(boxes, filters);
    if (alike && index_base()) {
        search_changes();
        sort_pairs(boxes.size());
        merge_with_base();
        return items_;
    }
    search(boxes, filters);
    sort_pairs(boxes.size());
    if (boxes.size() > few && !alike) {
        copy(boxes, base_.boxes);
        copy(filters, base_.filters);
        copy<Pair>(items_, base_.pairs);
        base_.index = Base::Index::unmade;
    }
    return items_;
}

} // namespace pipit
