#pragma once

#include <pipit/base/hash.hpp>

namespace pipit {

/// A seeded generator (SplitMix64) that gives the same numbers on every CPU.
/// Draw numbers in separate statements or inside braces: compilers evaluate `f(a(), b())` in different orders.
class Random {
public:
    constexpr explicit Random(uint64_t seed = 0) : state_(scramble(seed)) {}

    /// 32 random bits.
    constexpr uint32_t bits() { return static_cast<uint32_t>(scramble(state_ += 0x9e3779b97f4a7c15) >> 32); }
    /// From 0 up to but not including 1.
    constexpr float unit() { return static_cast<float>(bits() >> 8) * 0x1p-24f; }
    /// A real number from `low` to `high`.
    constexpr float real(float low, float high) { return low + (high - low) * unit(); }
    /// An integer from `low` to `high`, both included. An empty range gives `low`.
    constexpr int32_t integer(int32_t low, int32_t high) {
        const uint64_t count = high < low ? 1 : static_cast<uint64_t>(int64_t{high} - low + 1);
        return static_cast<int32_t>(low + static_cast<int64_t>(bits() * count >> 32));
    }
    /// True with the given probability.
    constexpr bool chance(float probability) { return unit() < probability; }

    void state(auto& archive) { archive.parts(state_); }

private:
    uint64_t state_;
};

} // namespace pipit
