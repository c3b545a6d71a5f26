#pragma once

#include <optional>
#include <string_view>

#include <pipit/abi/saves.hpp>
#include <pipit/base/buffer.hpp>

namespace pipit::engine {

/// Typed values, sorted by key. Once it has grown to its working size, changing it allocates nothing.
class SaveTable {
public:
    struct Entry {
        std::string_view key;
        abi::SaveValue value;
    };

    uint32_t version = 0; ///< The game's own, for what the values mean.

    [[nodiscard]] size_t count() const { return places_.size(); }
    /// Of all keys and values together.
    [[nodiscard]] size_t size() const { return size_; }
    /// It lasts until the next change.
    [[nodiscard]] Entry operator[](size_t index) const { return entry_at(places_[index]); }
    [[nodiscard]] std::optional<abi::SaveValue> find(std::string_view key) const;
    /// The index of the first key that comes after `key`.
    [[nodiscard]] size_t after(std::string_view key) const;

    /// Neither argument may point into this table.
    void set(std::string_view key, abi::SaveValue value);
    void erase(std::string_view key);
    void clear();
    /// Takes over each of `changes`, where a value of no type erases its key.
    void apply(const SaveTable& changes);

private:
    /// Where a key lies in `heap_`, with its value behind it.
    struct Place {
        uint32_t offset;
        uint32_t value_size;
        uint8_t key_size;
        abi::SaveType type;

        [[nodiscard]] size_t size() const { return size_t{key_size} + value_size; }
    };

    [[nodiscard]] Entry entry_at(const Place& place) const;
    [[nodiscard]] bool precedes(size_t index, std::string_view key) const;
    void compact();

    Buffer<Place> places_;
    Buffer<std::byte> heap_;
    Buffer<std::byte> spare_heap_;
    size_t size_ = 0;
};

/// True if both have the same type and bytes.
[[nodiscard]] bool same_value(const abi::SaveValue& a, const abi::SaveValue& b);
/// True if both have the same keys, with the same values.
[[nodiscard]] bool same_values(const SaveTable& a, const SaveTable& b);

} // namespace pipit::engine
