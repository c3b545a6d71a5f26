#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace pipit::platform::link {

using HashKey = std::array<uint64_t, 2>;

/// SipHash-2-4 of the eight little-endian bytes of `prefix`, followed by `bytes`. It cannot be guessed without `key`.
[[nodiscard]] uint64_t siphash(const HashKey& key, uint64_t prefix, std::span<const std::byte> bytes);

} // namespace pipit::platform::link
