#pragma once

#include <unordered_map>

#include <pipit/detail/table.hpp>

#include "formats/pack.hpp"
#include "support/failure.hpp"
#include "support/files.hpp"

namespace pipit::tools {

/// Writes what `detail::Blob` reads. Records must have no padding, so that the same input gives the same bytes.
class BlobWriter {
public:
    /// Leaves room for a header.
    explicit BlobWriter(size_t header_size) : bytes_(header_size) {}

    /// Equal tables are stored once.
    template <class List>
    auto add(const List& records) {
        using Record = std::remove_cvref_t<decltype(*std::data(records))>;
        return detail::Table<Record>{place(std::as_bytes(std::span(records))),
                                     static_cast<uint32_t>(std::size(records))};
    }

    [[nodiscard]] Bytes finish(const auto& header) {
        std::memcpy(bytes_.data(), &header, sizeof header);
        return std::move(bytes_);
    }

private:
    uint32_t place(ByteView table) {
        if (table.empty()) return 0;
        const auto [known, added] = offsets_.emplace(hash_bytes(table), static_cast<uint32_t>(bytes_.size()));
        if (!added && text_of(bytes_).substr(known->second).starts_with(text_of(table))) return known->second;
        if (bytes_.size() + table.size() > formats::max_pack_bytes)
            fail("cooked, it passes the limit of {} MiB; split it", formats::max_pack_bytes >> 20);
        bytes_.insert(bytes_.end(), table.begin(), table.end());
        return static_cast<uint32_t>(bytes_.size() - table.size());
    }

    Bytes bytes_;
    std::unordered_map<uint64_t, uint32_t> offsets_; ///< By their tables' hashes.
};

} // namespace pipit::tools
