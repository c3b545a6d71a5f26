#pragma once

#include <pipit/base/geometry3.hpp>

namespace pipit {

/// Half a line. Distances along it are counted in lengths of its direction.
struct Ray3 {
    Vec3 origin{};
    Vec3 direction{0, 0, -1};

    /// The point so many lengths of `direction` from `origin`, such as a hit's.
    [[nodiscard]] constexpr Vec3 at(float distance) const { return origin + direction * distance; }
    void state(auto& archive) { archive.parts(origin, direction); }
};

} // namespace pipit
