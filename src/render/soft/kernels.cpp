// Compiles the kernels once for each instruction set, and chooses among them. Highway's own dispatch would need its
// library, built for every target, and keeps its choice in a global.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/soft/kernels.cpp"
#include <hwy/foreach_target.h> // IWYU pragma: keep

#include "base/cpu.hpp"
#include "base/optional_parts.hpp"
#include "render/soft/kernels.hpp"
#include "render/soft/scene3/painter.hpp"

#include "render/soft/kernels/small_copy_inl.hpp"

#include "render/soft/kernels/band_inl.hpp"
#include "render/soft/kernels/tile_inl.hpp"

#include "render/soft/kernels/small_copy_inl.hpp" // NOLINT(readability-duplicate-include): the end

#if HWY_ONCE
namespace pipit::soft {

std::span<const Kernels> usable_kernels() {
#if HWY_ARCH_X86
    constexpr Kernels sse4{"SSE4", N_SSE4::lanes, N_SSE4::paint_tile,
                           N_SSE4::with_shortcuts ? N_SSE4::paint_band : nullptr};
#endif
#if HWY_TARGETS & HWY_AVX3
    static constexpr Kernels all[] = {{"AVX-512", N_AVX3::lanes, N_AVX3::paint_tile, N_AVX3::paint_band},
                                      {"AVX2", N_AVX2::lanes, N_AVX2::paint_tile, N_AVX2::paint_band},
                                      sse4};
    return std::span(all).subspan(cpu_has_avx512() ? 0 : cpu_has_avx2() ? 1 : 2);
#elif HWY_ARCH_X86
    static constexpr Kernels all[] = {{"AVX2", N_AVX2::lanes, N_AVX2::paint_tile, N_AVX2::paint_band}, sse4};
    return std::span(all).subspan(cpu_has_avx2() ? 0 : 1);
#else
    static constexpr Kernels all[] = {{HWY_ARCH_ARM ? "NEON" : "SIMD128", HWY_STATIC_DISPATCH(lanes),
                                       HWY_STATIC_DISPATCH(paint_tile), HWY_STATIC_DISPATCH(paint_band)}};
    return all;
#endif
}

} // namespace pipit::soft
#endif
