// The mixer's inner loop, compiled once for each instruction set.

#include "engine/audio/kernels.hpp"

#include <cstring>

#include "base/cpu.hpp"

#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/audio/kernels.cpp"
#include <hwy/foreach_target.h> // IWYU pragma: keep
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pipit::engine::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using IntTag = hn::CappedTag<int32_t, 8>;
constexpr IntTag int_tag;
constexpr hn::Rebind<float, IntTag> float_tag;
constexpr hn::Repartition<int16_t, IntTag> sample_tag;
constexpr auto lanes = static_cast<uint32_t>(hn::MaxLanes(int_tag));
static_assert(lanes == 4 || lanes == 8, "the mixer needs SIMD of at least 128 bits");

using Ints = decltype(hn::Zero(int_tag));
using Floats = decltype(hn::Zero(float_tag));

HWY_INLINE Ints ints(uint32_t value) { return hn::Set(int_tag, static_cast<int32_t>(value)); }
HWY_INLINE Floats floats(float value) { return hn::Set(float_tag, value); }

/// The four samples around each lane's position, two to a 32-bit lane.
struct Taps {
    Ints earlier;
    Ints later;
};

/// Each 128 bits of the result holds eight samples, from where the first of its four lanes is.
HWY_INLINE Ints load_runs(const int16_t* samples, uint32_t position, [[maybe_unused]] uint32_t step) {
    const int16_t* low = samples + (position >> fraction_bits);
#if HWY_TARGET == HWY_AVX2
    const hn::Half<decltype(sample_tag)> half;
    const int16_t* high = samples + ((position + 4 * step) >> fraction_bits);
    return hn::BitCast(int_tag, hn::Combine(sample_tag, hn::LoadU(half, high), hn::LoadU(half, low)));
#else
    return hn::BitCast(int_tag, hn::LoadU(sample_tag, low));
#endif
}

/// Up to twice the speed, four neighbouring lanes find their pairs within eight samples. So two shuffles do the work
/// of gathering, which is slow on every CPU.
HWY_INLINE Taps shuffle_taps(const MixPass& pass, uint32_t position, Ints positions) {
    const Ints frames = hn::ShiftRight<fraction_bits>(positions);
    const Ints bytes = (frames - hn::Broadcast<0>(frames)) * ints(0x02020202) + ints(0x03020100);
    return {hn::TableLookupBytes(load_runs(pass.samples, position, pass.step), bytes),
            hn::TableLookupBytes(load_runs(pass.samples + 2, position, pass.step), bytes)};
}

HWY_INLINE Taps gather_taps(const MixPass& pass, uint32_t position) {
    alignas(32) int32_t pairs[2][lanes];
    for (uint32_t lane = 0; lane < lanes; ++lane) {
        const int16_t* first = pass.samples + ((position + lane * pass.step) >> fraction_bits);
        std::memcpy(&pairs[0][lane], first, 4);
        std::memcpy(&pairs[1][lane], first + 2, 4);
    }
    return {hn::Load(int_tag, pairs[0]), hn::Load(int_tag, pairs[1])};
}

/// The cubic through the four taps (Lagrange's), at a fraction `t` of the way from the second to the third.
/// Differences of 16-bit samples are exact in floats, and nothing is fused, so every CPU agrees.
HWY_INLINE Floats interpolate(Taps taps, Ints positions) {
    const auto first = [](Ints pair) HWY_ATTR { return hn::ShiftRight<16>(hn::ShiftLeft<16>(pair)); };
    const Ints a = first(taps.earlier);
    const Ints b = hn::ShiftRight<16>(taps.earlier);
    const Ints c = first(taps.later);
    const Ints d = hn::ShiftRight<16>(taps.later);
    const Ints rise = c - b;
    const Floats bend_at_b = hn::ConvertTo(float_tag, rise - (b - a));
    const Floats bend_at_c = hn::ConvertTo(float_tag, (d - c) - rise);
    const Floats t = hn::ConvertTo(float_tag, hn::And(positions, ints(unit_step - 1))) * floats(1.0f / unit_step);
    const Floats bend = (floats(2) - t) * bend_at_b + (floats(1) + t) * bend_at_c;
    const Floats slope = hn::ConvertTo(float_tag, rise) + (t - floats(1)) * floats(1.0f / 6) * bend;
    return hn::ConvertTo(float_tag, b) + t * slope;
}

/// `sample(position, positions)` gives a vector of the sound, from the first lane's position and from all of them.
template <class Sample>
HWY_INLINE void add(const MixPass& pass, float* left, float* right, uint32_t frames, const Sample& sample) {
    constexpr float scale = 1.0f / 32768;
    const Floats gains[] = {floats(pass.gains[0] * scale), floats(pass.gains[1] * scale)};
    const Floats slopes[] = {floats(pass.slopes[0] * scale), floats(pass.slopes[1] * scale)};
    alignas(32) static constexpr int32_t counting[] = {0, 1, 2, 3, 4, 5, 6, 7};
    uint32_t position = pass.fraction;
    Ints positions = ints(position) + hn::Load(int_tag, counting) * ints(pass.step);
    Floats time = hn::ConvertTo(float_tag, hn::Load(int_tag, counting));
    for (uint32_t i = 0; i < frames; i += lanes) {
        const Floats sound = sample(position, positions);
        hn::Store(hn::Load(float_tag, left + i) + sound * (gains[0] + slopes[0] * time), float_tag, left + i);
        hn::Store(hn::Load(float_tag, right + i) + sound * (gains[1] + slopes[1] * time), float_tag, right + i);
        position += lanes * pass.step;
        positions = positions + ints(lanes * pass.step);
        time = time + floats(lanes);
    }
}

void mix(const MixPass& given, MixBlock& out, uint32_t first, uint32_t frames) {
    const MixPass pass = given; // The stores cannot alias a copy.
    float* left = out.left + first;
    float* right = out.right + first;
    if (pass.step == unit_step && pass.fraction == 0) {
        add(pass, left, right, frames, [&](uint32_t position, Ints) HWY_ATTR {
            const auto samples =
                hn::LoadU(hn::Rebind<int16_t, IntTag>(), pass.samples + 1 + (position >> fraction_bits));
            return hn::ConvertTo(float_tag, hn::PromoteTo(int_tag, samples));
        });
    } else if (pass.step <= 2 * unit_step && !HWY_ARCH_WASM) { // Highway's shuffle is a scalar loop on wasm.
        add(pass, left, right, frames, [&](uint32_t position, Ints positions) HWY_ATTR {
            return interpolate(shuffle_taps(pass, position, positions), positions);
        });
    } else {
        add(pass, left, right, frames, [&](uint32_t position, Ints positions) HWY_ATTR {
            return interpolate(gather_taps(pass, position), positions);
        });
    }
}

} // namespace pipit::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pipit::engine {

std::span<const MixKernel> usable_mix_kernels() {
#if HWY_ARCH_X86
    static constexpr MixKernel all[] = {{"AVX2", N_AVX2::mix}, {"SSE4", N_SSE4::mix}};
    return std::span(all).subspan(cpu_has_avx2() ? 0 : 1);
#else
    static constexpr MixKernel all[] = {{HWY_ARCH_ARM ? "NEON" : "SIMD128", HWY_STATIC_DISPATCH(mix)}};
    return all;
#endif
}

} // namespace pipit::engine
#endif
