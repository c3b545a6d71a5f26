#include "formats/pack_image.hpp"

#include <cstring>

#include "base/optional_parts.hpp"

namespace pipit::formats {

DecodedImage decode_pack_image(const PackEntry& entry) {
    const std::span<const std::byte> blob = entry.blob;
    DecodedImage image{entry.image.width, entry.image.height};
    if (!is_plain_image(blob)) {
        if (!with_png_images) return {};
        Result<DecodedImage> png = decode_png(blob);
        return png && png->width == image.width && png->height == image.height ? std::move(*png) : DecodedImage{};
    }
    uint16_t palette_size = 0;
    std::memcpy(&palette_size, blob.data(), sizeof palette_size);
    const size_t count = static_cast<size_t>(image.width) * image.height;
    const size_t first_pixel = sizeof palette_size + palette_size * sizeof(Color);
    if (blob.size() != first_pixel + count * (palette_size > 0 ? 1 : sizeof(Color))) return {};

    image.colors.reset(static_cast<Color*>(std::malloc(count * sizeof(Color))));
    if (!image.colors) return {};
    for (size_t i = 0; i < count; ++i) {
        const size_t place = palette_size > 0 ? static_cast<size_t>(blob[first_pixel + i]) : i;
        if (palette_size > 0 && place >= palette_size) return {};
        std::memcpy(&image.colors[i], &blob[sizeof palette_size + place * sizeof(Color)], sizeof(Color));
    }
    return image;
}

} // namespace pipit::formats
