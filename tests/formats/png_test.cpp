#include "formats/png.hpp"

#include <gtest/gtest.h>

#include "support/png_builder.hpp"

namespace pipit::formats {
namespace {

TEST(Png, EveryKindDecodesToItsStoredSamples) {
    for (const test::PngCase& png : test::every_kind_of_png()) {
        const Result<DecodedImage> image = decode_png(png.file);
        ASSERT_TRUE(image) << png.name;
        ASSERT_EQ(image->width, png.width);
        ASSERT_EQ(image->height, png.height);
        EXPECT_TRUE(std::equal(png.colors.begin(), png.colors.end(), image->colors.get())) << png.name;
    }
}

TEST(Png, AFileCutWithinItsPixelsIsRefused) {
    const std::vector<std::byte> file = test::random_png({4, 4}, false, 1).file;
    constexpr size_t trailer = 16; // The last chunk, and the checksum before it.
    for (size_t size = 0; size < file.size() - trailer; ++size) EXPECT_FALSE(decode_png({file.data(), size})) << size;
}

TEST(Png, AnImagePastTheLimitIsRefused) {
    test::PngSpec png{.width = abi::max_image_side, .type = test::PngSpec::grey};
    png.samples.resize(png.width + 1);
    EXPECT_TRUE(decode_png(test::build_png(png)));
    ++png.width;
    EXPECT_FALSE(decode_png(test::build_png(png)));
}

} // namespace
} // namespace pipit::formats
