#pragma once

#include "support/files.hpp"

namespace pipit::tools {

/// Unpacks a zlib or gzip stream that must hold exactly `size` bytes. Memory grows only as data arrives, so a false
/// size costs nothing.
[[nodiscard]] Bytes inflate_exactly(ByteView packed, uint64_t size);
/// The same for Zstandard.
[[nodiscard]] Bytes unzstd_exactly(ByteView packed, uint64_t size);
/// How many bytes `gzip -9` makes of these.
[[nodiscard]] uint64_t gzipped_size(ByteView bytes);
/// Decodes Base64, which may have white space anywhere.
[[nodiscard]] Bytes decode_base64(std::string_view text);

} // namespace pipit::tools
