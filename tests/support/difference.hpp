#pragma once

#include "support/memory_assets.hpp"

namespace pipit::test {

/// How far apart two pictures of one size are, in red, green and blue from 0 to 255.
struct Difference {
    double mean = 0;
    int32_t worst = 0;
    int32_t far_pixels = 0; ///< How many have a channel that differs by more than rounding could explain.

    Difference(const Picture& a, const Picture& b) {
        int64_t sum = 0;
        for (size_t i = 0; i < a.pixels.size(); ++i) {
            if (a.pixels[i] == b.pixels.at(i)) continue;
            int32_t most = 0;
            for (const int shift : {0, 8, 16}) {
                const int32_t gap = abs(int32_t(a.pixels[i] >> shift & 0xff) - int32_t(b.pixels[i] >> shift & 0xff));
                sum += gap;
                most = max(most, gap);
            }
            worst = max(worst, most);
            far_pixels += most > 16;
        }
        mean = static_cast<double>(sum) / (3.0 * static_cast<double>(a.pixels.size()));
    }
};

} // namespace pipit::test
