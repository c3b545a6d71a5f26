#pragma once

#include "render/frame.hpp"
#include "support/memory_assets.hpp"

namespace pipit::test {

/// Seeded images of many sizes and kinds of transparency, and a font of odd shapes.
void add_random_assets(MemoryAssets& assets);

struct RandomScene {
    int32_t width;
    int32_t height;
    Frame frame;
};

/// Every kind of record under every setting, the same for a seed on every CPU. A `hostile` scene also has numbers
/// that are NaN, infinite, huge or tiny.
[[nodiscard]] RandomScene random_scene(uint64_t seed, const MemoryAssets& assets, bool hostile);

} // namespace pipit::test
