#include <pipit/world/store.hpp>

#include <cstdlib>

#include "kit/world/kernels.hpp"

namespace pipit::detail {
namespace {

/// Grows to exactly `count`, so that no memory is held beyond the slots.
template <class T>
void grow(Buffer<T>& field, size_t count, T fill = {}) {
    field.reserve(count);
    while (field.size() < count) field.push_back(fill);
}

/// The walls, drawn in by enough to cover rounding.
Rect with_slack(const Rect& walls) {
    return walls.grown(-1e-6f * (1 + abs(walls.x) + abs(walls.y) + abs(walls.width) + abs(walls.height)));
}

} // namespace

// Most of a save's time is here, so it is not in snapshot.cpp, which is compiled for size.
void unify_nans(void* floats, size_t count) {
    auto* const values = static_cast<float*>(floats);
    int32_t largest = 0;
    for (size_t i = 0; i < count; ++i) largest = max(largest, std::bit_cast<int32_t>(values[i]) & INT32_MAX);
    if (largest <= 0x7f800000) return;
    for (size_t i = 0; i < count; ++i) {
        if (__builtin_isnan(values[i])) values[i] = std::numeric_limits<float>::quiet_NaN();
    }
}

ObjectStore::ObjectStore() {
    reserve(page_size);
    reset(0);
    snap(0);
}

ObjectStore::~ObjectStore() { std::free(block_); }

/// The columns share one block, which `realloc` can often lengthen where it lies. They then slide apart within memory
/// that is already mapped and cached.
void ObjectStore::reserve(uint32_t slots) {
    if (slots <= capacity) return;
    const uint32_t known = std::exchange(capacity, (min(slots, max_slots) + page_size - 1) / page_size * page_size);
    const auto lengthen = [&](auto&... column) {
        // A spare line before each aligns the first, and keeps the others from sharing a set of the cache.
        constexpr size_t line = 64;
        constexpr size_t count = sizeof...(column);
        static constexpr uint8_t sizes[]{sizeof column[0]...};
        void** const starts[]{&column.items...};
        const auto old_block = reinterpret_cast<uintptr_t>(block_);
        block_size_ = capacity * (sizeof column[0] + ...) + count * line;
        block_ = static_cast<std::byte*>(std::realloc(block_, block_size_));
        if (!block_) std::abort();
        std::byte* end = block_ + block_size_ - reinterpret_cast<uintptr_t>(block_) % line;
        for (size_t i = count; i-- > 0; end -= line) {
            end -= size_t{capacity} * sizes[i];
            const auto old = reinterpret_cast<uintptr_t>(std::exchange(*starts[i], end));
            if (known > 0) std::memmove(end, block_ + (old - old_block), size_t{known} * sizes[i]);
            // Slots are taken lowest first, so no snapshot has one that is still new. It needs no defaults.
            std::memset(end + size_t{known} * sizes[i], 0, size_t{capacity - known} * sizes[i]);
        }
    };
    // The first stays where it is, so it is one of the widest.
    lengthen(bounds, cut, serial, position, velocity, angle, spin, scale, opacity, tint, image, tags, layer, flags,
             previous_position, previous_angle, previous_scale);
    grow(pages, capacity / page_size);
    if (!family.empty()) grow(family, capacity);
}

void ObjectStore::reset(uint32_t slot) {
    serial[slot] = tags[slot] = 0;
    position[slot] = velocity[slot] = {};
    angle[slot] = spin[slot] = 0;
    scale[slot] = {1, 1};
    opacity[slot] = 1;
    bounds[slot] = {};
    tint[slot] = colors::white;
    image[slot] = {};
    cut[slot] = {};
    layer[slot] = 0;
    flags[slot] = 0;
}

void ObjectStore::snap(uint32_t slot) {
    Page& page = pages[slot / page_size];
    page.changed |= slot_bit(slot);
    page.moved |= slot_bit(slot);
    page.turned |= slot_bit(slot);
    previous_position[slot] = position[slot];
    previous_angle[slot] = angle[slot];
    previous_scale[slot] = scale[slot];
}

Pose ObjectStore::previous_pose(uint32_t slot) const {
    const Page& page = pages[slot / page_size];
    return {(page.moved & slot_bit(slot)) != 0 ? previous_position[slot] : position[slot] - velocity[slot] * last_dt_,
            (page.turned & slot_bit(slot)) != 0 ? previous_angle[slot] : angle[slot] - spin[slot] * last_dt_,
            previous_scale[slot]};
}

bool ObjectStore::open_page() {
    for (; first_open_page_ < max_slots / page_size; ++first_open_page_) {
        const uint32_t index = first_open_page_;
        // Growing by a sixth keeps an object under 128 bytes, room to spare included.
        if (index * page_size == capacity) reserve((index + max(index / 6, 1u)) * page_size);
        if (free_slots(index) == 0) continue;
        page_count = max(page_count, index + 1);
        return true;
    }
    return false;
}

void ObjectStore::release(uint32_t page, uint64_t mask) {
    for_each_slot(page, mask, [this](uint32_t slot) {
        if (!family.empty()) {
            detach(slot);
            while (family[slot].first_child != 0) detach(family[slot].first_child);
        }
        reset(slot);
    });
    dead_count -= static_cast<uint32_t>(std::popcount(mask));
    pages[page].used &= ~mask;
    pages[page].buried &= ~mask;
    pages[page].lent &= ~mask;
    pages[page].measured = false;
    first_open_page_ = min(first_open_page_, page);
    while (page_count > 0 && pages[page_count - 1].used == 0) --page_count;
}

void ObjectStore::detach(uint32_t slot) {
    Family& self = family[slot];
    if (self.parent == 0) return;
    uint32_t& first = family[self.parent].first_child;
    if (first == slot) first = self.next == slot ? 0 : self.next;
    family[self.previous].next = self.next;
    family[self.next].previous = self.previous;
    self = {.first_child = self.first_child};
    pages[slot / page_size].nested &= ~slot_bit(slot);
}

bool ObjectStore::attach(uint32_t slot, uint32_t group) {
    if (slot == group) return false;
    grow(family, capacity);
    Family& self = family[slot];
    for (uint32_t above = group; above != 0 && self.first_child != 0; above = family[above].parent) {
        if (above == slot) return false;
    }
    detach(slot);
    if (group == 0) return true;
    uint32_t& first = family[group].first_child;
    if (first == 0) first = self.previous = slot;
    self = {group, self.first_child, first, family[first].previous};
    family[self.previous].next = slot;
    family[self.next].previous = slot;
    pages[slot / page_size].nested |= slot_bit(slot);
    return true;
}

uint32_t ObjectStore::next_within(uint32_t root, uint32_t slot) const {
    if (family.empty()) return 0;
    if (family[slot].first_child != 0) return family[slot].first_child;
    for (; slot != root; slot = family[slot].parent) {
        if (family[slot].next != family[family[slot].parent].first_child) return family[slot].next;
    }
    return 0;
}

Pose ObjectStore::nested_pose(uint32_t slot) const {
    Pose pose = local_pose(slot);
    while ((slot = family[slot].parent) != 0) pose = local_pose(slot) * pose;
    return pose;
}

Vec2 ObjectStore::to_parent(uint32_t slot, Vec2 point) const {
    if (parent(slot) == 0) return point;
    // Each group's own matrix moves a point, even where their poses would need a shear to combine.
    Transform outward;
    for (uint32_t above = parent(slot); above != 0; above = parent(above)) {
        outward = local_pose(above).transform() * outward;
    }
    return outward.determinant() == 0 ? position[slot] : outward.inverse().point(point);
}

void ObjectStore::measure(uint32_t page) {
    Vec2 most;
    for (uint32_t slot = page * page_size; slot < (page + 1) * page_size; ++slot) {
        const Rect& area = bounds[slot];
        most.x = max(most.x, max(abs(area.x), abs(area.right())) * abs(scale[slot].x));
        most.y = max(most.y, max(abs(area.y), abs(area.bottom())) * abs(scale[slot].y));
    }
    pages[page].measured = true;
    pages[page].reach = most;
}

void ObjectStore::watch_walls(const Rect& walls) {
    if (std::exchange(scanned_walls_, walls) == walls) return;
    for (Page& page : pages) page.scanned = false;
}

uint64_t ObjectStore::scan(uint32_t page) {
    if (!pages[page].measured) measure(page);
    const Rect inner = with_slack(scanned_walls_);
    const Vec2 reach = pages[page].reach;
    return kit::world_kernels().outside(&position[page * page_size], inner.corner() + reach,
                                        Vec2{inner.right(), inner.bottom()} - reach);
}

void ObjectStore::advance(float dt, const Rect& walls) {
    const size_t count = size_t{page_count} * page_size;
    if (keeps_previous_poses) {
        std::memcpy(&previous_position[0], &position[0], count * sizeof(Vec2));
        std::memcpy(&previous_angle[0], &angle[0], count * sizeof(float));
    }
    ++revision;
    last_dt_ = dt;
    scanned_walls_ = walls;
    const auto move = kit::world_kernels().move;
    const Rect inner = with_slack(walls);
    const Vec2 far{inner.right(), inner.bottom()};
    // Backwards, so that the pages which behaviours read first are still in the cache.
    for (uint32_t index = page_count; index-- > 0;) {
        Page& page = pages[index];
        const uint32_t first = index * page_size;
        page.active = page.live;
        page.moved = page.turned = keeps_previous_poses ? ~uint64_t{0} : 0;
        page.scanned = page.measured && dt > 0;
        if (dt > 0 && page.used != 0) {
            page.near = move(&position[first], &velocity[first], &angle[first], &spin[first], dt,
                             inner.corner() + page.reach, far - page.reach);
        }
        if (std::exchange(page.rescaled, false))
            std::memcpy(&previous_scale[first], &scale[first], page_size * sizeof(Vec2));
    }
}

} // namespace pipit::detail
