#include <pipit/world/world.hpp>

namespace pipit::detail {

PoolBase::Page& PoolBase::open(uint32_t page) {
    while (pages_.size() <= page) pages_.push_back({});
    if (!pages_[page].items) pages_[page].items = new_items();
    return pages_[page];
}

void* PoolBase::insert(uint32_t slot) {
    Page& page = open(slot / page_size);
    if (world_.context() && !has(slot)) {
        page.fresh |= slot_bit(slot);
        world_.defer(*this, slot);
    }
    page.members |= slot_bit(slot);
    page.leaving &= ~slot_bit(slot);
    return find(slot);
}

void PoolBase::remove(uint32_t slot) {
    if (!has(slot)) return;
    pages_[slot / page_size].leaving |= slot_bit(slot);
    world_.defer(*this, slot);
}

void PoolBase::apply_change(uint32_t slot) {
    Page& page = pages_[slot / page_size];
    page.fresh &= ~slot_bit(slot);
    erase(slot / page_size, page.leaving & slot_bit(slot));
}

void PoolBase::erase(uint32_t page, uint64_t mask) {
    mask &= members(page);
    if (mask == 0) return;
    Page& marks = pages_[page];
    marks = {marks.members & ~mask, marks.fresh & ~mask, marks.leaving & ~mask, marks.items};
    reset_items(marks.items, mask);
}

void PoolBase::open_pages(uint32_t slots) {
    for (uint32_t page = 0; page * page_size < slots; ++page) open(page);
}

} // namespace pipit::detail
