#pragma once

// A pack holds a game's settings and cooked assets: a header, an index written by `Archive`, then the blobs.

#include <span>
#include <vector>

#include <pipit/abi/assets.hpp>
#include <pipit/base/result.hpp>

#include "formats/settings.hpp"

namespace pipit::formats {

inline constexpr uint32_t max_pack_bytes = 1u << 30;

struct PackEntry {
    uint32_t id = 0; ///< The `name_id` of its path, or 0 for the default font.
    abi::AssetKind kind = abi::AssetKind::file;
    abi::ImageInfo image;            ///< For a picture.
    std::span<const std::byte> blob; ///< As pack_image.hpp or font.hpp has it, or a file's own bytes.

    /// True if the game gets it as an `Image`. A texture's blob is a PAA, DDS or KTX file.
    [[nodiscard]] bool is_picture() const { return kind == abi::AssetKind::image || kind == abi::AssetKind::texture; }
};

struct PackHeader {
    static constexpr uint32_t current_version = 1;

    char magic[8] = {'P', 'I', 'P', 'I', 'T', 'P', 'A', 'K'};
    uint32_t version = current_version;
    uint32_t index_size = 0;
    uint64_t id = 0; ///< The hash of all that follows.
};

/// What the index says of an entry. The blobs follow it in the same order.
struct PackRecord {
    PackEntry entry;
    uint32_t size = 0;

    void state(Archive& archive) {
        archive.parts(entry.id, entry.kind, size);
        abi::ImageInfo& image = entry.image;
        if (entry.is_picture()) archive.parts(image.width, image.height, image.density, image.page, image.x, image.y);
    }
};

/// A checked pack. It points into the bytes that it was opened from.
class Pack {
public:
    /// The message does not name the file.
    static Result<Pack> open(std::span<const std::byte> bytes);

    [[nodiscard]] uint64_t id() const { return id_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    /// Null if there is no such entry.
    [[nodiscard]] const PackEntry* find(uint32_t id) const;
    [[nodiscard]] std::span<const PackRecord> records() const { return records_; }

private:
    uint64_t id_ = 0;
    Settings settings_;
    std::vector<PackRecord> records_; ///< Sorted by id.
};

/// The bytes of a pack. No two entries may share an id.
[[nodiscard]] std::vector<std::byte> write_pack(Settings settings, std::span<const PackEntry> entries = {});

} // namespace pipit::formats
