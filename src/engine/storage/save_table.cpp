#include "engine/storage/save_table.hpp"

#include <algorithm>

namespace pipit::engine {

std::optional<abi::SaveValue> SaveTable::find(std::string_view key) const {
    const size_t next = after(key);
    return precedes(next, key) ? std::optional((*this)[next - 1].value) : std::nullopt;
}

size_t SaveTable::after(std::string_view key) const {
    const auto not_after = [&](const Place& place) { return entry_at(place).key <= key; };
    return static_cast<size_t>(std::partition_point(places_.begin(), places_.end(), not_after) - places_.begin());
}

void SaveTable::set(std::string_view key, abi::SaveValue value) {
    size_t index = after(key);
    if (precedes(index, key)) {
        --index;
    } else {
        places_.extend(1);
        std::copy_backward(places_.begin() + index, places_.end() - 1, places_.end());
        places_[index] = {};
    }
    Place& place = places_[index];
    size_ -= place.size();
    if (place.size() < key.size() + value.bytes.count) {
        place = {};
        if (heap_.size() > 2 * size_) compact();
        place.offset = static_cast<uint32_t>(heap_.size());
        heap_.extend(key.size() + value.bytes.count);
    }
    place = {place.offset, value.bytes.count, static_cast<uint8_t>(key.size()), value.type};
    size_ += place.size();
    std::byte* out = std::ranges::copy(std::as_bytes(std::span(key)), &heap_[place.offset]).out;
    std::ranges::copy(value.bytes, out);
}

void SaveTable::erase(std::string_view key) {
    const size_t next = after(key);
    if (!precedes(next, key)) return;
    size_ -= places_[next - 1].size();
    std::copy(places_.begin() + next, places_.end(), places_.begin() + next - 1);
    places_.resize(count() - 1);
}

void SaveTable::clear() {
    places_.clear();
    heap_.clear();
    size_ = 0;
}

void SaveTable::apply(const SaveTable& changes) {
    for (size_t i = 0; i < changes.count(); ++i) {
        const auto [key, value] = changes[i];
        value.type == abi::SaveType::none ? erase(key) : set(key, value);
    }
}

SaveTable::Entry SaveTable::entry_at(const Place& place) const {
    const std::byte* key = heap_.data() + place.offset;
    return {{reinterpret_cast<const char*>(key), place.key_size},
            {place.type, {key + place.key_size, place.value_size}}};
}

/// True if `key` is the one just before `index`.
bool SaveTable::precedes(size_t index, std::string_view key) const {
    return index > 0 && (*this)[index - 1].key == key;
}

/// Drops the bytes that replaced and erased values have left behind.
void SaveTable::compact() {
    spare_heap_.clear();
    for (Place& place : places_) {
        const std::byte* from = heap_.data() + std::exchange(place.offset, static_cast<uint32_t>(spare_heap_.size()));
        std::copy_n(from, place.size(), spare_heap_.extend(place.size()));
    }
    std::swap(heap_, spare_heap_);
}

bool same_value(const abi::SaveValue& a, const abi::SaveValue& b) {
    return a.type == b.type && a.bytes.count == b.bytes.count &&
           (a.bytes.count == 0 || std::memcmp(a.bytes.data, b.bytes.data, a.bytes.count) == 0);
}

bool same_values(const SaveTable& a, const SaveTable& b) {
    bool same = a.count() == b.count();
    for (size_t i = 0; same && i < a.count(); ++i) same = a[i].key == b[i].key && same_value(a[i].value, b[i].value);
    return same;
}

} // namespace pipit::engine
