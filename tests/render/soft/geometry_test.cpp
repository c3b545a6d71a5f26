// The oracle shares the renderer's placing of records, so here that is checked against plain geometry.

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include <pipit/base/random.hpp>

#include "render/soft/rendering.hpp"

namespace pipit::test {
namespace {

constexpr int32_t side = 96;

class SoftGeometry : public testing::Test {
protected:
    SoftGeometry() { frame.begin_screen(side, side); }

    Picture finish() {
        Picture picture = render(renderer, frame, side, side);
        frame = {};
        frame.begin_screen(side, side);
        return picture;
    }
    /// How many pixels' worth of white was drawn.
    double area() {
        const Picture picture = finish();
        const auto add_red = [](double sum, Pixel pixel) { return sum + (pixel & 0xff) / 255.0; };
        return std::accumulate(picture.pixels.begin(), picture.pixels.end(), 0.0, add_red);
    }
    /// An image whose texels hold their own column, plus 1, in red, and their row in green.
    uint32_t numbered_image(int32_t width, int32_t height) {
        Picture picture(width, height);
        for (int32_t i = 0; i < width * height; ++i) picture.pixels[i] = 0xff000000 | i / width << 8 | (i % width + 1);
        return assets.add(picture);
    }

    MemoryAssets assets;
    soft::Renderer renderer{assets.api(), {}};
    Frame frame;
};

TEST_F(SoftGeometry, EachPixelShowsTheTexelUnderItsCentre) {
    const uint32_t image = numbered_image(20, 14);
    constexpr Rect source{3, 2, 12, 9};
    Random random(2);
    for (int round = 0; round < 60; ++round) {
        const auto flip = static_cast<Flip>(round % 8);
        const Vec2 pivot{random.unit(), random.unit()};
        const Vec2 scale = round % 3 == 0 ? Vec2{1, 1} * static_cast<float>(random.integer(1, 3))
                                          : Vec2{random.real(-4, 4), random.real(0.5f, 4)};
        const abi::Sprite sprite{{random.real(30, 60), random.real(30, 60)},
                                 scale,
                                 round % 3 == 2 ? random.real(-4, 4) : 0,
                                 colors::white,
                                 image,
                                 frame.cut(source, pivot, flip)};
        if (round % 5 == 0) frame.settings.transform = Transform::rotation(0.3f) * Transform::scaling({1.2f, 0.8f});
        const Transform back = (frame.settings.transform * Transform::translation(sprite.at) *
                                Transform::rotation(sprite.angle) * Transform::scaling(scale))
                                   .inverse();
        frame.add(sprite);
        const Picture picture = finish();

        const Vec2 size = has(flip, Flip::diagonal) ? Vec2{source.height, source.width} : source.size();
        for (int32_t i = 0; i < side * side; ++i) {
            const std::div_t pixel = std::div(i, side);
            Vec2 at = back.point({static_cast<float>(pixel.rem) + 0.5f, static_cast<float>(pixel.quot) + 0.5f}) +
                      pivot * size;
            if (abs(at.x - std::round(at.x)) < 0.01f || abs(at.y - std::round(at.y)) < 0.01f) continue;
            const bool inside = Rect{0, 0, size.x, size.y}.contains(at);
            at = {has(flip, Flip::x) ? size.x - at.x : at.x, has(flip, Flip::y) ? size.y - at.y : at.y};
            if (has(flip, Flip::diagonal)) at = {at.y, at.x};
            const Pixel texel = inside ? floor_to_int(at.y + source.y) << 8 | floor_to_int(at.x + source.x + 1) : 0;
            ASSERT_EQ(picture.pixels[i], 0xff000000 | texel) << "round " << round << ", pixel " << i;
        }
    }
}

TEST_F(SoftGeometry, EnlargedPixelArtHasEvenTexelsEvenWhenItsEdgesFallOnPixelCentres) {
    frame.add(abi::Sprite{{0.5f, 0.5f}, {3, 2.5f}, 0, colors::white, numbered_image(31, 4), frame.cut({}, {0, 0})});
    const Picture picture = finish();
    for (int32_t x = 0; x < 93; ++x) EXPECT_EQ(picture.at(x, 1) & 0xff, static_cast<Pixel>(x / 3 + 1)) << x;
}

TEST_F(SoftGeometry, BilinearRampsBetweenTexelCentresAndStaysInsideTheSource) {
    Picture strip(4, 1);
    strip.pixels = {0xffffffff, 0xff000000, 0xff0000c8, 0xffffffff};
    frame.settings.filter = Filter::bilinear;
    frame.add(abi::Sprite{{}, {20, 20}, 0, colors::white, assets.add(strip), frame.cut({1, 0, 2, 1}, {0, 0})});
    const Picture picture = finish();
    for (int32_t x = 0; x < 40; ++x) EXPECT_EQ(picture.at(x, 7), 0xff000000 | clamp(10 * x - 95, 0, 200)) << x;
}

TEST_F(SoftGeometry, BoxesCoverTheirArea) {
    const abi::Paint white = solid(colors::white);
    const auto area_of = [&](float angle, Vec2 half, float radius, float stroke) {
        frame.add(abi::Box{{47.3f, 48.6f}, direction(angle), half, radius, stroke, white});
        return area();
    };
    EXPECT_NEAR(area_of(0, {20.2f, 10.1f}, 0, 0), 40.4 * 20.2, 1.5);
    EXPECT_NEAR(area_of(0.7f, {30, 12}, 0, 0), 60 * 24, 1.5);
    EXPECT_NEAR(area_of(0, {30, 30}, 30, 0), pi * 30 * 30, 1.5);
    EXPECT_NEAR(area_of(0, {30, 30}, 30, 4), pi * (30 * 30 - 26 * 26), 1.5);
    EXPECT_NEAR(area_of(0.4f, {30, 0.1f}, 0, 0), 60 * 0.2, 0.6);
    EXPECT_EQ(area_of(0, {1e30f, 1e30f}, 0, 0), side * side);
}

TEST_F(SoftGeometry, PolygonsCoverTheirArea) {
    Random random(3);
    for (int round = 0; round < 30; ++round) {
        std::vector<Vec2> star(12);
        for (size_t i = 0; i < star.size(); ++i) {
            star[i] = Vec2{48, 48} + direction(static_cast<float>(i) * tau / 12) * random.real(3, 47);
        }
        double expected = 0;
        for (size_t i = 0; i < star.size(); ++i) expected += cross(star[i], star[(i + 1) % star.size()]) / 2;
        if (round % 2 == 1) std::reverse(star.begin(), star.end());
        frame.add(star, solid(colors::white));
        EXPECT_NEAR(area(), expected, 2) << round;
    }
}

TEST_F(SoftGeometry, GradientsRunBetweenTheirPoints) {
    const auto filled_with = [&](abi::PaintKind kind) {
        frame.settings.transform = Transform::scaling({2, 2});
        const abi::Paint paint{kind, colors::black, rgb(0xc80000), {5.25f, 5.25f}, {25.25f, 5.25f}};
        frame.add(abi::Box{{}, {1, 0}, {side, side}, 0, 0, paint});
        return finish();
    };
    const Picture linear = filled_with(abi::PaintKind::linear);
    for (int32_t x = 0; x < side; ++x) EXPECT_EQ(linear.at(x, 70), 0xff000000 | clamp(5 * (x - 10), 0, 200)) << x;
    const Picture radial = filled_with(abi::PaintKind::radial);
    EXPECT_EQ(radial.at(10, 10), 0xff000000);
    EXPECT_EQ(radial.at(22, 26), 0xff000064);
    EXPECT_EQ(radial.at(10, 70), 0xff0000c8);
}

TEST_F(SoftGeometry, BlendsAreWithinOneLevelOfExact) {
    Random random(4);
    for (int round = 0; round < 300; ++round) {
        const Color below = rgb(random.bits());
        const Color above = rgba(random.bits());
        frame = {};
        frame.begin_screen(8, 8, below);
        frame.settings.blend = static_cast<Blend>(round % 3);
        frame.add(abi::Box{{}, {1, 0}, {8, 8}, 0, 0, solid(above)});
        const double source = premultiplied(above) & 0xff;
        const double exact[] = {source + below.r * (1 - above.a / 255.0), min(source + below.r, 255.0),
                                below.r * (source + 255 - above.a) / 255};
        const Pixel pixel = render(renderer, frame, 8, 8).at(3, 3);
        EXPECT_NEAR(pixel & 0xff, exact[round % 3], 1) << round;
        EXPECT_EQ(pixel >> 24, 255u);
    }
}

} // namespace
} // namespace pipit::test
