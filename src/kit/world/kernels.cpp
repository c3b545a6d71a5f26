// Compiled once for each instruction set.

#include "kit/world/kernels.hpp"

#include "base/cpu.hpp"

#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kit/world/kernels.cpp"
#include <hwy/foreach_target.h> // IWYU pragma: keep
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pipit::kit::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A plain loop, which compilers vectorise except on ARMv7. There NEON would flush denormals, and change the state.
void advance(float* HWY_RESTRICT value, float* HWY_RESTRICT before, const float* HWY_RESTRICT rate, uint32_t count,
             float dt) {
    for (size_t i = 0; i < (count & ~size_t{63}); ++i) {
        before[i] = value[i];
        value[i] += rate[i] * dt;
    }
}

/// X and Y take turns in the lanes, so a position is inside if both halves of its 64 bits say so.
uint64_t outside(const Vec2* positions, Vec2 low, Vec2 high) {
    constexpr hn::CappedTag<float, 8> floats;
    constexpr hn::Repartition<uint32_t, decltype(floats)> words;
    constexpr size_t lanes = hn::MaxLanes(floats);
    const auto lows = hn::OddEven(hn::Set(floats, low.y), hn::Set(floats, low.x));
    const auto highs = hn::OddEven(hn::Set(floats, high.y), hn::Set(floats, high.x));
    const auto inside = [&](size_t first) HWY_ATTR {
        const auto at = hn::Load(floats, &positions[first].x);
        return hn::BitCast(words, hn::VecFromMask(floats, hn::And(hn::Gt(at, lows), hn::Lt(at, highs))));
    };
    auto all = inside(0);
    for (size_t i = lanes / 2; i < detail::page_size; i += lanes / 2) all = hn::And(all, inside(i));
    if (hn::AllTrue(words, hn::MaskFromVec(all))) return 0;

    uint64_t found = 0;
    for (size_t i = 0; i < detail::page_size; i += lanes) {
        const auto first = inside(i);
        const auto second = inside(i + lanes / 2);
        const auto both = hn::And(hn::ConcatEven(words, second, first), hn::ConcatOdd(words, second, first));
        uint8_t bits[8];
        hn::StoreMaskBits(words, hn::MaskFromVec(both), bits);
        found |= uint64_t{bits[0]} << i;
    }
    return ~found;
}

constexpr WorldKernels kernels{advance, outside};

} // namespace pipit::kit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pipit::kit {

const WorldKernels& world_kernels() {
#if HWY_ARCH_X86
    return cpu_has_avx2() ? N_AVX2::kernels : N_SSE4::kernels;
#else
    return HWY_STATIC_DISPATCH(kernels);
#endif
}

} // namespace pipit::kit
#endif
