#include "platform/common/link/siphash.hpp"

#include <bit>

namespace pipit::platform::link {
namespace {

struct State {
    uint64_t a, b, c, d;

    void mix(int rounds) {
        for (int i = 0; i < rounds; ++i) {
            a += b;
            c += d;
            b = std::rotl(b, 13) ^ a;
            d = std::rotl(d, 16) ^ c;
            a = std::rotl(a, 32) + d;
            c += b;
            b = std::rotl(b, 17) ^ c;
            d = std::rotl(d, 21) ^ a;
            c = std::rotl(c, 32);
        }
    }
    void absorb(uint64_t word) {
        d ^= word;
        mix(2);
        a ^= word;
    }
};

} // namespace

uint64_t siphash(const HashKey& key, uint64_t prefix, std::span<const std::byte> bytes) {
    State state{key[0] ^ 0x736f6d6570736575, key[1] ^ 0x646f72616e646f6d, key[0] ^ 0x6c7967656e657261,
                key[1] ^ 0x7465646279746573};
    state.absorb(prefix);
    uint64_t word = 0;
    for (size_t i = 0; i < bytes.size(); ++i) {
        word |= static_cast<uint64_t>(bytes[i]) << (i % 8 * 8);
        if (i % 8 < 7) continue;
        state.absorb(word);
        word = 0;
    }
    state.absorb(word | uint64_t{sizeof prefix + bytes.size()} << 56);
    state.c ^= 0xff;
    state.mix(4);
    return state.a ^ state.b ^ state.c ^ state.d;
}

} // namespace pipit::platform::link
