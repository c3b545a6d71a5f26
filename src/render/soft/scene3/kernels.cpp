// Compiles the 3D kernels once for each instruction set, as `../kernels.cpp` does those for 2D.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/soft/scene3/kernels.cpp"
#include <hwy/foreach_target.h> // IWYU pragma: keep

#include "render/soft/kernels.hpp"
#include "render/soft/scene3/clipper.hpp"
#include "render/soft/scene3/kernels.hpp"

#include "render/soft/kernels/small_copy_inl.hpp"

#include "render/soft/scene3/kernels/tile_inl.hpp"
#include "render/soft/scene3/kernels/triangle_inl.hpp"

#include "render/soft/kernels/small_copy_inl.hpp" // NOLINT(readability-duplicate-include): the end

#if HWY_ONCE
namespace pipit::soft::scene3 {

Kernels kernels_for([[maybe_unused]] int32_t lanes) {
#if HWY_ARCH_X86
    if (lanes == 8) return {N_AVX2::run_job, N_AVX2::paint_tile};
#endif
    return {HWY_STATIC_DISPATCH(run_job), HWY_STATIC_DISPATCH(paint_tile)};
}

} // namespace pipit::soft::scene3
#endif
