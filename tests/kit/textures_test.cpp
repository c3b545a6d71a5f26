#include <gtest/gtest.h>

#include "kit/stage.hpp"

namespace pipit::test {
namespace {

using colors::blue;
using colors::green;
using colors::red;

void draw_at(Canvas& canvas, const auto& picture, float x) { canvas.draw(picture, {.at = {x, 0}, .pivot = {0, 0}}); }

Color shown(Stage& stage, const Surface& surface) {
    return stage.paint([&](Canvas& canvas) { draw_at(canvas, surface, 0); }).at(0, 0);
}

Buffer<std::byte> saved(Surface& surface) {
    Buffer<std::byte> bytes;
    Archive archive(bytes);
    archive(surface);
    return bytes;
}

TEST(Surface, IgnoresPixelsOutsideIt) {
    Surface surface(2, 3, red);
    surface.set(2, 0, blue);
    surface.set(0, -1, blue);
    surface.set(1, 2, green);
    EXPECT_EQ(std::vector(surface.pixels().begin(), surface.pixels().end()),
              (std::vector{red, red, red, red, red, green}));
    EXPECT_EQ(surface.get(0, 3), colors::transparent);
    EXPECT_EQ(Surface(-4, 9).height(), 0);
}

TEST(Surface, OneTranslucentPixelIsPremultipliedWhereverItLies) {
    Stage stage;
    for (int32_t x = 0; x < 70; ++x) {
        Surface surface(70, 1, rgb(0x4080ff));
        surface.set(x, 0, rgba(0xff000080));
        const abi::DrawList& list = stage.record([&](Canvas& canvas) { canvas.draw(surface); });
        for (int32_t i = 0; i < 70; ++i) ASSERT_EQ(list.pixels[i], i == x ? 0x80000080 : 0xffff8040);
    }
}

TEST(Surface, IsSentPremultipliedAndOnlyWhenTheRendererLacksIt) {
    Stage stage;
    const Surface surface(2, 2, rgba(0xff000080));
    const auto pixels_sent = [&] {
        const abi::DrawList& list = stage.record([&](Canvas& canvas) {
            draw_at(canvas, surface, 0);
            draw_at(canvas, surface, 5);
        });
        for (const Pixel pixel : list.pixels) EXPECT_EQ(pixel, 0x80000080);
        EXPECT_EQ(stage.render(list).at(5, 0), rgb(0x800000));
        return list.pixels.count;
    };
    EXPECT_EQ(pixels_sent(), 4u);
    EXPECT_EQ(pixels_sent(), 0u);
    stage.lose_textures();
    EXPECT_EQ(pixels_sent(), 4u);
}

TEST(Surface, NeverShowsStalePixels) {
    Stage stage;
    Surface surface(2, 2, red);
    const Buffer<std::byte> when_red = saved(surface);
    EXPECT_EQ(shown(stage, surface), red);
    Surface copy = surface;
    surface.set(0, 0, green);
    copy.edit([](std::span<Color> pixels) { pixels[0] = blue; });
    EXPECT_EQ(shown(stage, surface), green);
    EXPECT_EQ(shown(stage, copy), blue);
    EXPECT_EQ(shown(stage, surface), green);

    Archive archive{std::span(when_red)};
    archive(surface);
    EXPECT_EQ(shown(stage, surface), red);
    surface = Surface(2, 2, blue);
    EXPECT_EQ(shown(stage, surface), blue);
}

TEST(Surface, IsRightOnAnotherCanvasThatHasGivenOutItsKey) {
    Stage first;
    Stage second;
    const Surface surface(2, 2, red);
    EXPECT_EQ(shown(first, surface), red);
    EXPECT_EQ(shown(second, Surface(2, 2, blue)), blue);
    EXPECT_EQ(shown(second, surface), red);
}

TEST(Surface, MayChangeOrDieWithinAFrame) {
    Stage stage;
    Surface surface(2, 2);
    for (int frame = 0; frame < 3; ++frame) {
        const Shot picture = stage.paint([&](Canvas& canvas) {
            surface.fill(red);
            draw_at(canvas, surface, 0);
            surface.fill(green);
            draw_at(canvas, surface, 10);
            draw_at(canvas, Surface(2, 2, blue), 20);
            draw_at(canvas, Surface(), 30);
        });
        EXPECT_EQ(picture.at(0, 0), red);
        EXPECT_EQ(picture.at(10, 0), green);
        EXPECT_EQ(picture.at(20, 0), blue);
    }
}

TEST(Surface, IsRecordedTheSameWhetherCopiedOrMadeAlike) {
    Stage stage;
    const Surface first(2, 2, red);
    EXPECT_EQ(shown(stage, first), red);
    for (const Surface& second : {first, Surface(2, 2, red)}) {
        stage.record([&](Canvas& canvas) {
            EXPECT_EQ(canvas.image(first), canvas.image(second));
            EXPECT_NE(canvas.image(first), canvas.image(Surface(4, 1, red)));
        });
    }
}

TEST(Surface, RefusesASavedSizeThatDoesNotFitItsPixels) {
    Surface surface(2, 2, red);
    Buffer<std::byte> bytes = saved(surface);
    bytes[0] = std::byte{200};
    Archive archive{std::span<const std::byte>(bytes)};
    archive(surface);
    EXPECT_TRUE(archive.failed());
    EXPECT_EQ(surface.get(100, 1), colors::transparent);
}

TEST(Target, IsPaintedOnlyWhenChangedOrLost) {
    Stage stage;
    const auto paints = [&](float side, uint64_t version) {
        int count = 0;
        const Shot picture = stage.paint([&](Canvas& canvas) {
            for (const float x : {0.0f, 50.0f}) {
                const auto paint = [&](Canvas& inner) {
                    ++count;
                    inner.clear(green);
                };
                draw_at(canvas, canvas.target("map", {side, side}, version, paint), x);
            }
        });
        EXPECT_EQ(picture.at(52, 2), green);
        return count;
    };
    EXPECT_EQ(paints(8, 1), 1);
    EXPECT_EQ(paints(8, 1), 0);
    EXPECT_EQ(paints(8, 2), 1);
    EXPECT_EQ(paints(9, 2), 1);
    stage.info.pixels_per_unit = 1.01f;
    EXPECT_EQ(paints(9, 2), 1);
    stage.lose_textures();
    EXPECT_EQ(paints(9, 2), 1);
    EXPECT_EQ(paints(9, 2), 0);
}

TEST(Target, HasTheScreensDensityUnlessToldAndStaysWithinLimits) {
    Stage stage(100, 100, 2.5f);
    const abi::DrawList& list = stage.record([](Canvas& canvas) {
        const auto nothing = [](Canvas&) {};
        EXPECT_TRUE(canvas.target({"a", 0}, {10, 5}, 0, nothing));
        EXPECT_TRUE(canvas.target({"a", 1}, {{10, 5}, 1}, 0, nothing));
        EXPECT_TRUE(canvas.target({"a", 2}, {1e6f, 1}, 0, nothing));
        EXPECT_FALSE(canvas.target({"a", 3}, {0, 5}, 0, nothing));
    });
    ASSERT_EQ(list.textures.count, 3u);
    EXPECT_EQ(list.passes[0].view, (PixelRect{0, 0, 25, 13}));
    EXPECT_EQ(list.passes[1].view, (PixelRect{0, 0, 10, 5}));
    EXPECT_EQ(list.passes[2].view, (PixelRect{0, 0, abi::max_image_side, 1}));
}

TEST(Target, AndASurfaceHaveTheirOwnSizes) {
    Stage stage(100, 100, 2);
    Image target;
    stage.record([&](Canvas& canvas) {
        target = canvas.target("map", {96, 50}, 0, [](Canvas&) {});
        EXPECT_EQ(canvas.assets().size(target), (Vec2{96, 50}));
        EXPECT_EQ(canvas.assets().size(canvas.image(Surface(3, 7))), (Vec2{3, 7}));
    });
    stage.record([&](Canvas& canvas) { EXPECT_EQ(canvas.assets().size(target), Vec2{}); });
}

TEST(Target, NestsAndKeepsItsSettingsApart) {
    Stage stage;
    const Shot picture = stage.paint([](Canvas& canvas) {
        canvas.translate({10, 0});
        canvas.rect({0, 0, 80, 10}, red);
        const Image outer = canvas.target("outer", {20, 10}, 0, [](Canvas& between) {
            between.clear(green);
            between.translate({10, 0});
            draw_at(between, between.target("inner", {5, 10}, 0, [](Canvas& inner) { inner.clear(blue); }), 0);
            between.clip({0, 0, 1, 1});
        });
        draw_at(canvas, outer, 10);
    });
    EXPECT_EQ(picture.at(19, 5), red);
    EXPECT_EQ(picture.at(20, 5), green);
    EXPECT_EQ(picture.at(30, 5), blue);
    EXPECT_EQ(picture.at(35, 5), green);
    EXPECT_EQ(picture.at(40, 5), red);
}

TEST(Target, OneNameMayServeTwoPicturesInAFrame) {
    Stage stage;
    for (int frame = 0; frame < 2; ++frame) {
        const Shot picture = stage.paint([](Canvas& canvas) {
            draw_at(canvas, canvas.target("card", {5, 5}, 1, [](Canvas& inner) { inner.clear(red); }), 0);
            draw_at(canvas, canvas.target("card", {5, 5}, 2, [](Canvas& inner) { inner.clear(blue); }), 10);
        });
        EXPECT_EQ(picture.at(0, 0), red);
        EXPECT_EQ(picture.at(10, 0), blue);
    }
}

TEST(Target, ThousandsOfPicturesUnderOneNameAreEachPaintedOnce) {
    constexpr uint32_t count = 5000;
    Stage stage;
    uint32_t paints = 0;
    for (int frame = 0; frame < 3; ++frame) {
        const Shot picture = stage.paint([&](Canvas& canvas) {
            for (uint32_t i = 0; i < count; ++i) {
                const Image card = canvas.target("card", {1, 1}, i, [&](Canvas& inner) {
                    ++paints;
                    inner.clear(rgb(i));
                });
                const auto row = i / 100;
                canvas.draw(card, {.at = {static_cast<float>(i % 100), static_cast<float>(row)}, .pivot = {0, 0}});
            }
        });
        for (uint32_t i = 0; i < count; ++i) ASSERT_EQ(picture.pixels[i], rgb(i));
    }
    EXPECT_EQ(paints, count);
}

TEST(Target, NeverReadsItselfEvenThroughAStaleHandle) {
    Stage stage;
    Image stale;
    for (uint64_t version = 0; version < 2; ++version) {
        const abi::DrawList& list = stage.record([&](Canvas& canvas) {
            stale = canvas.target("echo", {5, 5}, version, [&](Canvas& inner) {
                inner.draw(stale);
                inner.draw(inner.target("echo", {5, 5}, version, [](Canvas&) {}));
            });
        });
        for (const abi::Sprite& sprite : list.sprites) EXPECT_EQ(sprite.image, 0u);
    }
    EXPECT_EQ(stage.paint([&](Canvas& canvas) { canvas.draw(stale); }).ink(), 0);
}

TEST(Target, TranslucentDrawingLooksTheSameThroughIt) {
    for (const float density : {1.0f, 1.9392626f}) {
        Stage stage(128, 128, density);
        Random random(6);
        Surface noise(8, 8);
        noise.edit([&](std::span<Color> pixels) {
            for (Color& pixel : pixels) pixel = rgba(random.bits());
        });
        const Image image = stage.add_image(noise);
        const auto scene = [&](Canvas& canvas) {
            canvas.draw(image, {.at = {24, 24}, .scale = 5, .opacity = 0.6f});
            canvas.draw(image, {.at = {36, 36}, .angle = 0.5f, .scale = 4, .tint = rgba(0x80ffffc0)});
            canvas.circle({30, 20}, 15, red.faded(0.4f));
        };
        const Shot direct = stage.paint([&](Canvas& canvas) {
            canvas.clear(rgb(0xe0c080));
            scene(canvas);
        });
        const Shot through = stage.paint([&](Canvas& canvas) {
            canvas.clear(rgb(0xe0c080));
            draw_at(canvas, canvas.target("layer", {64, 64}, 0, scene), 0);
        });
        EXPECT_LE(through.difference(direct), 2); // each blend rounds to 8 bits
    }
}

} // namespace
} // namespace pipit::test
