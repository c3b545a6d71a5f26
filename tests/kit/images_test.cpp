#include <gtest/gtest.h>

#include "kit/stage.hpp"

namespace pipit::test {
namespace {

constexpr Color green_glass = rgba(0x00ff0080);

/// Three by three tiles of `side` texels, all red but the middle one, which is translucent green.
Surface sheet_around_glass(int32_t side) {
    Surface sheet(3 * side, 3 * side, colors::red);
    for (int32_t i = 0; i < side * side; ++i) sheet.set(side + i % side, side + i / side, green_glass);
    return sheet;
}

/// Translucent paint shows a gap as darker, an overlap as brighter, and a neighbour's texel as red.
int flaws(const Shot& picture) {
    int count = 0;
    for (const Color pixel : picture.pixels) count += pixel.r != 0 || abs(pixel.g - 128) > 1;
    return count;
}

void expect_no_seams(bool turned) {
    Stage stage(96, 64);
    const std::vector<Tile> map = [] {
        std::vector<Tile> tiles(128 * 128);
        // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): flips combine
        for (size_t i = 0; i < tiles.size(); ++i) tiles[i] = {5, static_cast<Flip>(i % 7)};
        return tiles;
    }();
    const Tileset tilesets[] = {{stage.add_image(sheet_around_glass(16)), {16, 16}},
                                {stage.add_image(sheet_around_glass(16), 3), Vec2{16, 16} / 3}};
    Random random(2);
    for (int round = 0; round < 240; ++round) {
        constexpr float known_zooms[] = {1.9392626f, 1, 2, 0.5f, 1.5f};
        const float zoom = round < 120 ? known_zooms[round / 24] : random.real(0.4f, 6);
        const float angle = !turned ? 0 : round % 5 == 0 ? pi / 4 * static_cast<float>(round % 7) : random.real(0, tau);
        // Scrolls by halves put edges exactly through the centres of pixels.
        const Vec2 scroll = round % 3 == 0 ? Vec2{300.5f, 320} : Vec2{random.real(250, 350), random.real(250, 350)};
        const Shot picture = stage.paint([&](Canvas& canvas) {
            canvas.set_filter(round % 2 ? Filter::nearest : Filter::bilinear);
            canvas.translate({48, 32});
            canvas.rotate(angle);
            canvas.scale(zoom);
            if (round % 8 < 4) canvas.translate(-scroll);
            canvas.tiles(tilesets[round / 2 % 2], {map, 128, round % 8 < 4 ? Vec2{} : -scroll});
        });
        EXPECT_EQ(flaws(picture), 0) << "round " << round << ", zoom " << zoom << ", angle " << angle;
    }
}

TEST(Tiles, ShowNoSeamAndNoNeighbourAtAnyZoom) { expect_no_seams(false); }

TEST(Tiles, ShowNoSeamAndNoNeighbourAtAnyAngle) { expect_no_seams(true); }

TEST(Tiles, FollowMarginSpacingAndFlips) {
    Stage stage;
    const Tileset tileset{stage.add_image(Surface(36, 26)), {10, 10}, 1, 2};
    constexpr Tile map[] = {1, 0, {6, Flip::x}, 7, 3};
    const abi::DrawList& list = stage.record([&](Canvas& canvas) { canvas.tiles(tileset, {map, 2, {5, 6}}); });
    ASSERT_EQ(list.sprites.count, 3u);
    EXPECT_EQ(list.cuts[list.sprites[0].cut()].source, (Rect{1, 1, 10, 10}));
    EXPECT_EQ(list.cuts[list.sprites[1].cut()].source, (Rect{25, 13, 10, 10}));
    EXPECT_EQ(list.sprites[1].at, (Vec2{5, 16}));
    EXPECT_EQ(list.sprites[1].flip(), Flip::x);
    EXPECT_EQ(list.sprites[2].at, (Vec2{5, 26}));
}

TEST(Tiles, CostOnlyWhatIsInView) {
    Stage stage(400, 20);
    const Tileset tileset{stage.add_image(Surface(10, 10)), {10, 10}};
    const std::vector<Tile> map(500 * 500, 1);
    const auto sprites_at = [&](float angle, Vec2 at) {
        const abi::DrawList& list = stage.record([&](Canvas& canvas) {
            canvas.rotate(angle);
            canvas.tiles(tileset, {map, 500, at});
        });
        EXPECT_LE(list.cuts.count, 2u);
        return list.sprites.count;
    };
    EXPECT_EQ(sprites_at(0, {-2005, -2005}), 41u * 3);
    EXPECT_LT(sprites_at(pi / 4, {-2005, -2005}), 160u); // its bounding box holds 900
    EXPECT_EQ(sprites_at(0, {500, 0}), 0u);
}

TEST(NineSlice, KeepsItsCornersAndShrinksThemToFit) {
    Stage stage;
    const Image image = stage.add_image(sheet_around_glass(4));
    Shot picture = stage.paint([&](Canvas& canvas) {
        canvas.nine_slice(image, {10, 10, 60, 40}, {.border = 4, .scale = 2});
        canvas.nine_slice(image, {80, 10, 4, 40}, {.border = 4});
    });
    EXPECT_EQ(picture.at(9, 30), colors::black);
    EXPECT_EQ(picture.at(17, 30), colors::red);
    EXPECT_EQ(picture.at(18, 18), rgb(0x008000));
    EXPECT_EQ(picture.at(61, 41), rgb(0x008000));
    EXPECT_EQ(picture.at(69, 49), colors::red);
    EXPECT_EQ(picture.at(70, 49), colors::black);
    EXPECT_EQ(picture.at(83, 30), colors::red);
    EXPECT_EQ(picture.at(84, 30), colors::black);
}

void expect_no_panel_seams(bool turned) {
    Stage stage(64, 64);
    const Image image = stage.add_image(Surface(30, 30, green_glass), 3);
    Random random(4);
    int total = 0;
    for (int round = 0; round < 100; ++round) {
        total += flaws(stage.paint([&](Canvas& canvas) {
            canvas.translate({32, 32});
            if (turned) canvas.rotate(random.real(0, tau));
            canvas.scale(random.real(1, 1.2f));
            canvas.nine_slice(image, Rect::around({}, {random.real(92, 99), random.real(92, 99)}),
                              {.border = {3.3f, 4, 2, 4.7f}, .scale = random.real(7, 16)});
        }));
    }
    EXPECT_EQ(total, 0);
}

TEST(NineSlice, ShowsNoSeam) { expect_no_panel_seams(false); }

TEST(NineSlice, ShowsNoSeamWhenTurned) { expect_no_panel_seams(true); }

} // namespace
} // namespace pipit::test
