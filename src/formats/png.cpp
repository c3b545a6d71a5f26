#include "formats/png.hpp"

#include <climits>

#include <pipit/base/format.hpp>

// Static, and without failure strings, stb_image keeps no variable that is ever written.
#ifndef __clang_analyzer__ // Lint is for our own code.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_MAX_DIMENSIONS pipit::abi::max_image_side
#include <stb/stb_image.h>

namespace pipit::formats {

Result<DecodedImage> decode_png(std::span<const std::byte> file) {
    int width = 0;
    int height = 0;
    int channels = 0;
    stbi_uc* samples = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                                             static_cast<int>(min<size_t>(file.size(), INT_MAX)), &width, &height,
                                             &channels, sizeof(Color));
    if (!samples) return Error{format("it is not a whole PNG image of at most %d pixels a side", abi::max_image_side)};
    return DecodedImage{width, height, decltype(DecodedImage::colors)(reinterpret_cast<Color*>(samples))};
}

} // namespace pipit::formats
