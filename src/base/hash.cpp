#include <pipit/base/hash.hpp>

#include <bit>
#include <cstring>

namespace pipit {

uint64_t hash_bytes(std::span<const std::byte> bytes, uint64_t seed) {
    // Four lanes, so that the multiplies overlap.
    uint64_t lanes[4] = {scramble(seed + 1), scramble(seed + 2), scramble(seed + 3), scramble(seed + 4)};
    const auto absorb = [&lanes](const std::byte* block, size_t size) {
        uint64_t words[4] = {};
        std::memcpy(words, block, size);
        for (int i = 0; i < 4; ++i) {
            lanes[i] = std::rotl(lanes[i] + words[i] * 0xc2b2ae3d27d4eb4f, 31) * 0x9e3779b185ebca87;
        }
    };
    uint64_t hash = bytes.size();
    for (; bytes.size() >= sizeof lanes; bytes = bytes.subspan(sizeof lanes)) absorb(bytes.data(), sizeof lanes);
    if (!bytes.empty()) absorb(bytes.data(), bytes.size());
    for (const uint64_t lane : lanes) hash = scramble(hash ^ lane);
    return hash;
}

} // namespace pipit
