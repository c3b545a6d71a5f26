#pragma once

#include <pipit/world/collision.hpp>

namespace pipit {

struct Collisions::KnownMask {
    std::pair<uint64_t, uint64_t> key; // the image and flip, then the source
    Mask mask;
};

} // namespace pipit
