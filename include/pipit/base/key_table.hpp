#pragma once

#include <bit>
#include <cstdint>

#include <pipit/base/buffer.hpp>

namespace pipit {

/// A hash table from keys other than 0 to small plain values, for lookups made once for every record drawn.
template <class Value>
class KeyTable {
public:
    /// Room for `expected` keys is made at once.
    explicit KeyTable(size_t expected) { allocate(std::bit_ceil(2 * expected)); }

    /// The value of a key, or null.
    [[nodiscard]] const Value* find(uint64_t key) const {
        const Slot& slot = slots_[place_of(key)];
        return slot.key != 0 ? &slot.value : nullptr;
    }
    [[nodiscard]] Value* find(uint64_t key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

    /// Adds a key that is not there yet. Pointers from `find` do not outlive this.
    const Value& insert(uint64_t key, const Value& value) {
        if (2 * ++count_ > slots_.size()) {
            const Buffer<Slot> old = std::move(slots_);
            allocate(2 * old.size());
            for (const Slot& slot : old) {
                if (slot.key != 0) slots_[place_of(slot.key)] = slot;
            }
        }
        return (slots_[place_of(key)] = {key, value}).value;
    }

    void clear() {
        if (count_ == 0) return;
        for (Slot& slot : slots_) slot = {};
        count_ = 0;
    }

private:
    struct Slot {
        uint64_t key = 0;
        Value value{};
    };

    void allocate(size_t size) {
        slots_.reserve(size);
        for (Slot& slot : std::span(slots_.extend(size), size)) slot = {};
        shift_ = 64 - std::countr_zero(size);
    }

    /// The slot that holds `key`, or the empty one where it would go.
    [[nodiscard]] size_t place_of(uint64_t key) const {
        auto place = static_cast<size_t>(key * 0x9e3779b97f4a7c15 >> shift_);
        while (slots_[place].key != key && slots_[place].key != 0) place = (place + 1) & (slots_.size() - 1);
        return place;
    }

    Buffer<Slot> slots_;
    size_t count_ = 0;
    int shift_ = 0;
};

} // namespace pipit
