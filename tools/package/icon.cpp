#include "package/icon.hpp"

#include "support/installation.hpp"

#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_STATIC
#include <stb/stb_image_resize.h>

namespace pipit::tools {
namespace {

/// `image` as large as fits in a square.
Bitmap fit(const Bitmap& image, int32_t side) {
    const int32_t longest = max(image.width, image.height);
    if (const int32_t times = side / longest; times >= 1 && 4 * times * longest >= 3 * side) {
        Bitmap grown{image.width * times, image.height * times};
        for (int32_t y = 0; y < grown.height; ++y) {
            for (int32_t x = 0; x < grown.width; ++x)
                grown.colors.push_back(image.colors[y / times * image.width + x / times]);
        }
        return grown;
    }
    Bitmap resized{max(image.width * side / longest, 1), max(image.height * side / longest, 1)};
    resized.colors.resize(static_cast<size_t>(resized.width) * resized.height);
    stbir_resize_uint8_srgb(reinterpret_cast<const uint8_t*>(image.colors.data()), image.width, image.height, 0,
                            reinterpret_cast<uint8_t*>(resized.colors.data()), resized.width, resized.height, 0, 4, 3,
                            0);
    return resized;
}

} // namespace

Bitmap load_icon(const Project& project) {
    return load_image(project.app.icon.empty() ? installation().game_template / "assets/bird.png" : project.app.icon);
}

Bitmap draw_icon(const Bitmap& icon, int32_t side, float share, std::optional<Color> background) {
    const Bitmap art = fit(icon, max(round_to_int(static_cast<float>(side) * share), 1));
    Bitmap square{side, side, std::vector(static_cast<size_t>(side) * side, background.value_or(rgba(0)))};
    for (int32_t y = 0; y < art.height; ++y) {
        for (int32_t x = 0; x < art.width; ++x) {
            const Color top = art.colors[y * art.width + x];
            square.colors[(y + (side - art.height) / 2) * side + x + (side - art.width) / 2] =
                background ? lerp(*background, {top.r, top.g, top.b}, static_cast<float>(top.a) / 255) : top;
        }
    }
    return square;
}

} // namespace pipit::tools
