#include <pipit/world/world.hpp>

namespace pipit::detail {

// A list leaves the world as it found it, so a `const` world can make one.
Selection::Selection(const World& world)
    : world_(const_cast<World&>(world)), begin_(static_cast<uint32_t>(world.selected_.size())), end_(begin_) {
    ++world_.holds_;
}

Selection::Selection(const World& world, Tags tags, const PoolBase* pool) : Selection(world) {
    const ObjectStore& store = world.store();
    for (uint32_t page = 0; page < store.page_count; ++page) {
        for_each_slot(page, store.pages[page].live & (pool ? pool->members(page) : ~uint64_t{0}), [&](uint32_t slot) {
            if (tags == 0 || (store.tags[slot] & tags) != 0) add(slot);
        });
    }
}

Selection::Selection(const World& world, uint32_t group, bool nested) : Selection(world) {
    const ObjectStore& store = world.store();
    const uint32_t first = store.next_within(group, group);
    for (uint32_t slot = first; slot != 0;) {
        add(slot);
        slot = nested ? store.next_within(group, slot) : store.family[slot].next;
        if (slot == first) break;
    }
}

Selection::~Selection() {
    if (world_.selected_.size() == end_) world_.selected_.resize(begin_);
    if (--world_.holds_ > 0) return;
    world_.selected_.clear();
    world_.settle();
}

void Selection::add(uint32_t slot) {
    world_.selected_.push_back(world_.store().id(slot));
    ++end_;
}

uint32_t Selection::skip_dead(uint32_t index) const {
    while (index < end_ && !at(index).alive()) ++index;
    return index;
}

Object Selection::at(uint32_t index) const { return world_[index < end_ ? world_.selected_[index] : ObjectId{}]; }

int32_t Selection::count() const {
    int32_t found = 0;
    for (uint32_t index = begin(); index < end_; index = skip_dead(index + 1)) ++found;
    return found;
}

Object Selection::nearest(Vec2 point) const {
    uint32_t best = end_;
    float least = __builtin_inff();
    for (uint32_t index = begin(); index < end_; index = skip_dead(index + 1)) {
        const Vec2 gap = at(index).world_position() - point;
        if (!(dot(gap, gap) < least)) continue;
        least = dot(gap, gap);
        best = index;
    }
    return at(best);
}

} // namespace pipit::detail
