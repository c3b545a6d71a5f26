#include "formats/pack_image.hpp"

#include <gmock/gmock.h>

namespace pipit::formats {
namespace {

/// The colours of an image of 2x1, or none.
std::vector<Color> decode_plain(const std::vector<uint8_t>& blob) {
    const DecodedImage image = decode_pack_image({.image = {2, 1}, .blob = std::as_bytes(std::span(blob))});
    return image.colors ? std::vector{image.colors[0], image.colors[1]} : std::vector<Color>{};
}

TEST(PlainImage, HoldsColoursOrPlacesInAPalette) {
    const std::vector<Color> expected{{1, 2, 3, 4}, {5, 6, 7, 0}};
    EXPECT_EQ(decode_plain({0, 0, 1, 2, 3, 4, 5, 6, 7, 0}), expected);
    EXPECT_EQ(decode_plain({2, 0, 5, 6, 7, 0, 1, 2, 3, 4, 1, 0}), expected);
}

TEST(PlainImage, ADamagedOneHasNoColours) {
    const std::vector<uint8_t> good{2, 0, 5, 6, 7, 0, 1, 2, 3, 4, 1, 0};
    for (auto end = good.begin(); end != good.end(); ++end) EXPECT_TRUE(decode_plain({good.begin(), end}).empty());
    EXPECT_TRUE(decode_plain({1, 0, 5, 6, 7, 0, 0, 1}).empty()) << "a place past the palette";
    EXPECT_TRUE(decode_plain({1, 0, 5, 6, 7, 0, 0, 0, 0}).empty()) << "a pixel too many";
}

} // namespace
} // namespace pipit::formats
