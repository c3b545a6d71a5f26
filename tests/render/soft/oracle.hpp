#pragma once

// The plain painter that the software renderer must equal, byte for byte. It takes each record in turn and works
// out each pixel on its own: no tiles, no masks, no vectors. It shares only the placing of records on the screen,
// which `geometry_test.cpp` checks against exact arithmetic.

#include <pipit/abi/renderer.hpp>

#include "support/memory_assets.hpp"

namespace pipit::test {

[[nodiscard]] Picture paint_plainly(const abi::DrawList& list, MemoryAssets& assets, int32_t width, int32_t height);

} // namespace pipit::test
