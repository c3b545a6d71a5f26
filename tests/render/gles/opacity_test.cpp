#include "render/gles/opacity.hpp"

#include <gtest/gtest.h>

#include <pipit/base/random.hpp>

#include "render/random_scene.hpp"

namespace pipit::test {
namespace {

bool holds(const PixelRect& rect, int32_t x, int32_t y) { return !intersection(rect, {x, y, x + 1, y + 1}).empty(); }

TEST(GlesOpacity, NoTexelThatFilteringReachesIsMisjudged) {
    MemoryAssets assets;
    add_random_assets(assets);
    Random random(3);
    for (const auto& [id, image] : assets.images) {
        const Picture& picture = image.picture;
        gles::Opacity opacity;
        opacity.read(picture.pixels.data(), picture.width, picture.height);
        for (int i = 0; i < 4; ++i) {
            PixelRect part{random.integer(0, picture.width / 2), random.integer(0, picture.height / 2)};
            part.right = random.integer(part.left + 1, picture.width);
            part.bottom = random.integer(part.top + 1, picture.height);
            const gles::Extents extents = opacity.extents(part);
            for (int32_t y = 0; y < part.height(); ++y) {
                for (int32_t x = 0; x < part.width(); ++x) {
                    const Pixel texel = picture.at(part.left + x, part.top + y);
                    const PixelRect reach =
                        intersection({x - 1, y - 1, x + 2, y + 2}, {0, 0, part.width(), part.height()});
                    ASSERT_TRUE(texel == 0 || intersection(reach, extents.shown) == reach);
                    ASSERT_TRUE(texel >= 0xff000000 || intersection(reach, extents.solid).empty());
                }
            }
        }
    }
}

TEST(GlesOpacity, FindsTheRectanglesOfASquare) {
    Picture picture(200, 50);
    for (int32_t y = 0; y < 50; ++y) {
        for (int32_t x = 0; x < 200; ++x) picture.at(x, y) = holds({60, 10, 140, 50}, x, y) ? 0xff123456 : 0;
    }
    gles::Opacity opacity;
    opacity.read(picture.pixels.data(), 200, 50);
    EXPECT_EQ(opacity.extents({0, 0, 200, 50}).shown, (PixelRect{59, 9, 141, 50}));
    EXPECT_EQ(opacity.extents({0, 0, 200, 50}).solid, (PixelRect{61, 11, 139, 50}));
    EXPECT_EQ(opacity.extents({64, 16, 128, 32}).solid, (PixelRect{0, 0, 64, 16}));
    EXPECT_TRUE(opacity.extents({0, 0, 60, 50}).shown.empty());
}

} // namespace
} // namespace pipit::test
