#pragma once

#include <pipit/abi/draw.hpp>

namespace pipit::formats {

/// The texels that a cut's source rectangle names in an image. It is empty if they lie outside the image.
[[nodiscard]] inline PixelRect source_texels(const Rect& source, int32_t width, int32_t height, float density) {
    if (source.width == 0) return {0, 0, width, height};
    const auto texel = [density](float units, int32_t size) {
        return static_cast<int32_t>(clamp(units * density + 0.5f, 0.0f, static_cast<float>(size)));
    };
    return {texel(source.x, width), texel(source.y, height), texel(source.right(), width),
            texel(source.bottom(), height)};
}

} // namespace pipit::formats
