#pragma once

#include <cstdlib>
#include <memory>
#include <span>

#include <pipit/abi/draw.hpp>
#include <pipit/base/result.hpp>

namespace pipit::formats {

[[nodiscard]] constexpr bool is_valid_image_size(int64_t width, int64_t height) {
    return width >= 1 && height >= 1 && width <= abi::max_image_side && height <= abi::max_image_side;
}

/// Rows of straight-alpha colours, top first, with no gap between them.
struct DecodedImage {
    struct Free {
        void operator()(Color* memory) const { std::free(memory); }
    };

    int32_t width = 0;
    int32_t height = 0;
    std::unique_ptr<Color[], Free> colors;
};

/// A PNG file's stored samples. Gamma and colour profiles are ignored, and 16-bit samples keep their high byte.
Result<DecodedImage> decode_png(std::span<const std::byte> file);

} // namespace pipit::formats
