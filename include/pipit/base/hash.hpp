#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace pipit {

/// Spreads every bit of `x` over the whole result. No two inputs give the same output.
[[nodiscard]] constexpr uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

/// The id of an asset's path or an action's name: 31 bits, and never 0.
[[nodiscard]] constexpr uint32_t name_id(std::string_view name) {
    uint64_t hash = 0xcbf29ce484222325; // FNV-1a
    for (const char c : name) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001b3;
    const auto id = static_cast<uint32_t>(scramble(hash) >> 33);
    return id != 0 ? id : 1;
}

/// A fast hash for states, pictures and files. It is the same on every CPU, and is not cryptographic.
[[nodiscard]] uint64_t hash_bytes(std::span<const std::byte> bytes, uint64_t seed = 0);

} // namespace pipit
