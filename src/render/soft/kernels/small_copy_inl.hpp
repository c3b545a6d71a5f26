// With PIPIT_SMALL_FALLBACK, the copy of some kernels for CPUs without AVX2 is built for size. Include this before them
// and after them, in a file that Highway compiles once for each instruction set. Their own headers must come first.

#include <hwy/highway.h>

#if defined(PIPIT_SMALL_FALLBACK) && HWY_TARGET == HWY_SSE4
#ifndef PIPIT_IN_SMALL_COPY
#define PIPIT_IN_SMALL_COPY
#pragma push_macro("HWY_INLINE")
#pragma push_macro("HWY_UNROLL")
#undef HWY_INLINE
#undef HWY_UNROLL
#define HWY_INLINE inline
#define HWY_UNROLL(factor)
#pragma clang attribute push(__attribute__((minsize)), apply_to = function)
#else
#undef PIPIT_IN_SMALL_COPY
#pragma clang attribute pop
#pragma pop_macro("HWY_INLINE")
#pragma pop_macro("HWY_UNROLL")
#endif
#endif
