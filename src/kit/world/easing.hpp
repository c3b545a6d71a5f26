#pragma once

#include <pipit/world/ease.hpp>

#include "kit/world/kernels.hpp"

namespace pipit::kit {

/// One of the curves, ready to be run over many values.
class Easing {
public:
    explicit Easing(Ease curve);

    /// Puts values from 0 to 1 through it.
    void apply(float* values, uint32_t count) const;

private:
    const WorldKernels& kernels_ = world_kernels();
    Polynomial polynomial_{{1}, 2, 1};
    float (*other_)(float t, bool halved) = nullptr; // eases in, in place of the polynomial's terms
};

} // namespace pipit::kit
