#pragma once

#include "support/files.hpp"

namespace pipit::tools {

struct ZipEntry {
    std::string name; ///< UTF-8, with '/' between folders.
    Bytes bytes;
    bool stored = false; ///< Not to be compressed.
};

/// A zip file of `entries`, in their order, with no entries for folders. The same entries give the same bytes.
[[nodiscard]] Bytes zipped(std::span<const ZipEntry> entries);
/// The files in a zip file.
[[nodiscard]] std::vector<ZipEntry> read_zip(const fs::path& path);
/// How many bytes `zipped` spends on these contents, without the entry's headers.
[[nodiscard]] size_t zipped_size(ByteView bytes);

} // namespace pipit::tools
