// Apart from the reader, so that a game does not link it.

#include <algorithm>

#include <pipit/base/hash.hpp>

#include "formats/pack.hpp"

namespace pipit::formats {

std::vector<std::byte> write_pack(Settings settings, std::span<const PackEntry> entries) {
    std::vector<PackRecord> records;
    size_t blob_bytes = 0;
    for (const PackEntry& entry : entries) {
        records.push_back({entry, static_cast<uint32_t>(entry.blob.size())});
        blob_bytes += entry.blob.size();
    }
    std::sort(records.begin(), records.end(),
              [](const PackRecord& a, const PackRecord& b) { return a.entry.id < b.entry.id; });

    Buffer<std::byte> index;
    Archive archive(index);
    archive(settings, records);

    PackHeader header{.index_size = static_cast<uint32_t>(index.size())};
    std::vector<std::byte> bytes(sizeof header + index.size() + blob_bytes);
    auto end = std::copy(index.begin(), index.end(), bytes.begin() + sizeof header);
    for (const PackRecord& record : records) end = std::copy(record.entry.blob.begin(), record.entry.blob.end(), end);
    header.id = hash_bytes(std::span(bytes).subspan(sizeof header));
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

} // namespace pipit::formats
