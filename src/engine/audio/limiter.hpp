#pragma once

#include "engine/audio/kernels.hpp"

namespace pipit::engine {

/// Turns the mix down just before it would pass full scale, and slowly back up. A quieter mix is only delayed, by
/// one quantum.
class Limiter {
public:
    /// Takes a quantum of each side, and writes the quantum before as pairs.
    void process(const float* left, const float* right, float* out);
    /// True if silence would come out as it went in, and change nothing.
    [[nodiscard]] bool at_rest() const { return held_peak_ == 0 && gain_ == 1 && wait_ == 0; }
    /// Forgets the quantum that it holds.
    void clear() { *this = {}; }

private:
    float held_[2][mix_quantum]{};
    float held_peak_ = 0;
    float gain_ = 1;
    uint32_t wait_ = 0; ///< Quanta until the gain may rise.
};

} // namespace pipit::engine
