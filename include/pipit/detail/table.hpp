#pragma once

// Cooked sheets and maps are read where they lie in the pack: a header, then tables of plain records.

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace pipit::detail {

/// Where `count` records lie in a cooked asset.
template <class Record>
struct Table {
    uint32_t offset = 0;
    uint32_t count = 0;
};

/// The bytes of a cooked asset. A read outside them gives a default record, so a missing asset is an empty one.
class Blob {
public:
    Blob() = default;
    explicit Blob(std::span<const std::byte> bytes) : bytes_(bytes) {}

    [[nodiscard]] bool empty() const { return bytes_.empty(); }
    template <class Record>
    [[nodiscard]] Record read(uint64_t offset = 0) const {
        Record record{};
        if (offset + sizeof record <= bytes_.size()) std::memcpy(&record, bytes_.data() + offset, sizeof record);
        return record;
    }
    template <class Record>
    [[nodiscard]] Record at(Table<Record> table, uint32_t index) const {
        return index < table.count ? read<Record>(table.offset + uint64_t{index} * sizeof(Record)) : Record{};
    }
    [[nodiscard]] std::string_view text(Table<char> table) const {
        if (uint64_t{table.offset} + table.count > bytes_.size()) return {};
        return {reinterpret_cast<const char*>(bytes_.data()) + table.offset, table.count};
    }
    /// The index of the first record for which `before` is false. Those for which it is true must all come first.
    template <class Record>
    [[nodiscard]] uint32_t partition_point(Table<Record> table, auto before) const {
        uint32_t low = 0;
        for (uint32_t high = table.count; low < high;) {
            const uint32_t middle = low + (high - low) / 2;
            if (before(at(table, middle))) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
    /// For records that are sorted by their first 32 bits: the index of the first where those are at least `key`.
    template <class Record>
    [[nodiscard]] uint32_t lower_bound(Table<Record> table, uint32_t key) const {
        return partition_point(table, [key](const Record& record) {
            uint32_t own = 0;
            std::memcpy(&own, &record, sizeof own);
            return own < key;
        });
    }

private:
    std::span<const std::byte> bytes_;
};

} // namespace pipit::detail
