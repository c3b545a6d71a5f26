#pragma once

// An image in a pack is a PNG file, or else plain:
//
//     16 bits          the number of colours in its palette, from 0 to 256, which no PNG starts with
//     for each colour  red, green, blue and alpha
//     for each pixel   its place in the palette or, if that is empty, its colour

#include "formats/pack.hpp"
#include "formats/png.hpp"

namespace pipit::formats {

inline constexpr size_t max_palette_size = 256;

[[nodiscard]] inline bool is_plain_image(std::span<const std::byte> blob) {
    return blob.size() >= 2 && static_cast<size_t>(blob[1]) <= max_palette_size >> 8;
}

/// With no colours if the blob is not a whole image of the entry's size.
[[nodiscard]] DecodedImage decode_pack_image(const PackEntry& entry);

} // namespace pipit::formats
