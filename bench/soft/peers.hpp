#pragma once

#include "sprite_scene.hpp"

namespace pipit::bench {

using SharedScene = std::shared_ptr<const SpriteScene>;

[[nodiscard]] std::unique_ptr<Contender> sdl_surface_peer(const SharedScene& scene);
[[nodiscard]] std::unique_ptr<Contender> pixman_peer(const SharedScene& scene);
/// Draws straight into a turned RGB565 buffer, from images that are already turned. It does not dither.
[[nodiscard]] std::unique_ptr<Contender> pixman_turned_565_peer(const SpriteScene& scene);
[[nodiscard]] std::unique_ptr<Contender> llvmpipe_peer(const SharedScene& scene);

/// The picture in an RGB565 buffer that has one quarter turn.
[[nodiscard]] inline Picture from_turned_565(const void* memory) {
    Picture picture(screen_width, screen_height);
    for (int32_t y = 0; y < screen_height; ++y) {
        for (int32_t x = 0; x < screen_width; ++x) {
            const uint32_t word = static_cast<const uint16_t*>(memory)[x * screen_height + screen_height - 1 - y];
            picture.at(x, y) =
                (word >> 11) * 255 / 31 | (word >> 5 & 63) * 255 / 63 << 8 | (word & 31) * 255 / 31 << 16;
        }
    }
    return picture;
}

/// Swaps red and blue. The peers are fastest with blue in the low byte.
[[nodiscard]] inline Picture swapped(Picture picture) {
    for (Pixel& pixel : picture.pixels) pixel = (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
    return picture;
}

[[nodiscard]] inline bool opaque(const Picture& picture) {
    return std::ranges::all_of(picture.pixels, [](Pixel pixel) { return pixel >= 0xff000000; });
}

} // namespace pipit::bench
