#include "engine/screen/layout.hpp"

#include <gtest/gtest.h>

#include <pipit/base/random.hpp>

namespace pipit::engine {
namespace {

using formats::Fit;

Layout on(int32_t width, int32_t height, Fit fit) {
    return lay_out({.fit = fit}, {.width = width, .height = height, .safe = {0, 0, width, height}});
}

TEST(Layout, LetterboxCentresTheCanvas) {
    const Layout layout = on(1280, 720, Fit::letterbox);
    EXPECT_EQ(layout.view, (PixelRect{400, 0, 880, 720}));
    EXPECT_EQ(layout.pixels_per_unit, 1.5f);
    EXPECT_EQ(layout.canvas_size, (Vec2{320, 480}));
}

TEST(Layout, IntegerRoundsDownUnlessTheScreenIsTooSmall) {
    EXPECT_EQ(on(1170, 2532, Fit::integer).view, (PixelRect{105, 546, 1065, 1986}));
    EXPECT_EQ(on(160, 300, Fit::integer).pixels_per_unit, 0.5f);
}

TEST(Layout, ExpandGrowsOneSide) {
    EXPECT_EQ(on(640, 1400, Fit::expand).canvas_size, (Vec2{320, 700}));
    EXPECT_EQ(on(1920, 960, Fit::expand).canvas_size, (Vec2{960, 480}));
}

TEST(Layout, ExpandIntegerGrowsBothSides) {
    const Layout layout = on(1170, 2532, Fit::expand_integer);
    EXPECT_EQ(layout.view, (PixelRect{0, 0, 1170, 2532}));
    EXPECT_EQ(layout.pixels_per_unit, 3);
    EXPECT_EQ(layout.canvas_size, (Vec2{390, 844}));
    EXPECT_EQ(on(160, 300, Fit::expand_integer).canvas_size, (Vec2{320, 600}));
}

TEST(Layout, BarsThatCoverTheNotchLeaveTheWholeCanvasSafe) {
    abi::Local local;
    lay_out({.fit = Fit::letterbox}, {.width = 1170, .height = 2532, .safe = {0, 102, 1170, 2430}}).describe(local);
    EXPECT_EQ(local.safe_area, (Rect{0, 0, 320, 480}));
}

TEST(Layout, APointDrawnOnAnyScreenMapsBackExactly) {
    Random random(1);
    for (int i = 0; i < 20'000; ++i) {
        const int32_t width = random.integer(100, abi::max_image_side);
        const Layout layout = on(width, random.integer(100, abi::max_image_side), static_cast<Fit>(i % 4));
        const Vec2 point{quantised(random.real(0, 320), 64), quantised(random.real(0, 480), 64)};
        const Vec2 corner{static_cast<float>(layout.view.left), static_cast<float>(layout.view.top)};
        ASSERT_EQ(layout.to_canvas(corner + point * layout.pixels_per_unit), point) << i;
    }
}

} // namespace
} // namespace pipit::engine
