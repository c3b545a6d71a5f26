#include <gtest/gtest.h>

#include "kit/stage.hpp"

namespace pipit::test {
namespace {

using colors::white;

constexpr Vec2 middle{50, 50};

/// Expects a drawing to cover `area` square units, under transforms that give boxes and ones that give polygons.
void expect_area(float area, const Stage::Drawing& drawing) {
    Stage stage(300, 300, 3);
    for (const Transform& map : {Transform{}, Transform::rotation(0.3f), Transform::scaling({-1, 1}),
                                 Transform::scaling({1, 0.5f}), Transform{.y_axis = {0.2f, 0.8f}}}) {
        const float ink = stage
                              .paint([&](Canvas& canvas) {
                                  canvas.translate(middle);
                                  canvas.transform(map);
                                  drawing(canvas);
                              })
                              .ink();
        EXPECT_NEAR(ink / 9 / abs(map.determinant()), area, 0.012f * area);
    }
}

TEST(Shapes, RectanglesCoverTheirArea) {
    constexpr Rect area{-30, -20, 60, 40};
    expect_area(2400, [&](Canvas& canvas) { canvas.rect(area, white); });
    expect_area(2400 - 1500, [&](Canvas& canvas) { canvas.rect(area, white, {.width = 5}); });
    expect_area(2400, [&](Canvas& canvas) { canvas.rect(area, white, {.width = 25}); });
    expect_area(2400 - (4 - pi) * 100, [&](Canvas& canvas) { canvas.rounded_rect(area, 10, white); });
    expect_area(2400 - (4 - pi) * 400, [&](Canvas& canvas) { canvas.rounded_rect(area, 1000, white); });
}

TEST(Shapes, RoundShapesCoverTheirArea) {
    expect_area(pi * 900, [](Canvas& canvas) { canvas.circle({}, 30, white); });
    expect_area(pi * 500, [](Canvas& canvas) { canvas.circle({}, 30, white, {.width = 10}); });
    expect_area(pi * 600, [](Canvas& canvas) { canvas.ellipse({}, {30, 20}, white); });
    expect_area(pi * (600 - 26 * 16), [](Canvas& canvas) { canvas.ellipse({}, {30, 20}, white, {.width = 4}); });
    expect_area(900, [](Canvas& canvas) { canvas.pie({}, 30, 1, -2, white); });
    expect_area(pi * 900, [](Canvas& canvas) { canvas.pie({}, 30, 1, 100, white); });
    expect_area(2 * 30 * 8, [](Canvas& canvas) { canvas.arc({}, 30, 1, 2, white, {.width = 8}); });
    expect_area(tau * 30 * 8, [](Canvas& canvas) { canvas.arc({}, 30, 1, tau, white, {.width = 8}); });
    for (const float sweep : {2.0f, -2.0f}) {
        expect_area(2 * 30 * 8 + pi * 16,
                    [&](Canvas& canvas) { canvas.arc({}, 30, 1, sweep, white, {8, Cap::round}); });
    }
}

TEST(Shapes, LinesAndPolygonsCoverTheirArea) {
    expect_area(500, [](Canvas& canvas) { canvas.line({-20, -15}, {20, 15}, white, {.width = 10}); });
    expect_area(500 + pi * 25, [](Canvas& canvas) { canvas.line({-20, -15}, {20, 15}, white, {10, Cap::round}); });
    const std::vector<Vec2> ell{{-20, -20}, {0, -20}, {0, 0}, {20, 0}, {20, 20}, {-20, 20}};
    expect_area(1200, [&](Canvas& canvas) { canvas.polygon(ell, white); });
    expect_area(160 * 4, [&](Canvas& canvas) { canvas.polygon(ell, white, {.width = 4}); });
    expect_area(120 * 4, [&](Canvas& canvas) { canvas.polyline(ell, white, {.width = 4}); });
    expect_area(pi * 100, [](Canvas& canvas) { canvas.polyline({{1, 1}, {1, 1}}, white, {20, Cap::round}); });
}

TEST(Shapes, AreBoxesWhileTheTransformKeepsAngles) {
    Stage stage;
    const abi::DrawList& list = stage.record([](Canvas& canvas) {
        for (int i = 0; i < 50; ++i) canvas.rotate(0.37f);
        canvas.circle({}, 5, white);
        canvas.line({}, {3, 4}, white);
        canvas.scale({1, 1.01f});
        canvas.circle({}, 5, white);
    });
    EXPECT_EQ(list.boxes.count, 2u);
    EXPECT_EQ(list.polygons.count, 1u);
}

TEST(Shapes, ThoseWithNoSizeOrWidthDrawNothing) {
    Stage stage;
    const abi::DrawList& list = stage.record([](Canvas& canvas) {
        canvas.rect({10, 10, -5, 5}, white);
        canvas.rect({10, 10, 5, 5}, white, {.width = 0});
        canvas.circle(middle, 0, white);
        canvas.ellipse(middle, {5, 9}, white, {.width = 0});
        canvas.pie(middle, 9, 1, 0, white);
        canvas.line(middle, middle, white);
        canvas.polygon({middle, {1, 1}}, white);
        canvas.polyline({middle, {1, 1}, {9, 1}}, white, filled);
    });
    EXPECT_EQ(list.batches.count, 0u);
}

TEST(Shapes, CurvesStayWithinATenthOfAPixel) {
    for (const float zoom : {0.1f, 1.0f, 40.0f}) {
        Stage stage(8, 8, zoom);
        const abi::DrawList& list = stage.record([](Canvas& canvas) { canvas.pie({}, 50, 0, tau, white); });
        for (const abi::Edge& edge : list.edges) EXPECT_NEAR(length((edge.from + edge.to) / 2), 50, 0.11f / zoom);
        EXPECT_LT(list.edges.count, 60 * sqrt(zoom));
    }
}

TEST(Shapes, ATranslucentPolylineIsEvenAndReachesEverywhereItShould) {
    Stage stage;
    Random random(3);
    for (int round = 0; round < 60; ++round) {
        std::vector<Vec2> points;
        const float spread = round % 3 == 0 ? 8 : 35;
        while (points.size() < 6) points.push_back(middle + Vec2{random.real(-1, 1), random.real(-1, 1)} * spread);
        const bool closed = round % 2 != 0;
        const Stroke stroke{random.real(3, 20), Cap::round};
        const Shot picture = stage.paint([&](Canvas& canvas) {
            closed ? canvas.polygon(points, rgba(0xffffff80), stroke)
                   : canvas.polyline(points, rgba(0xffffff80), stroke);
        });
        if (closed) points.push_back(points[0]);
        for (int32_t i = 0; i < 100 * 100; i += 3) {
            const int32_t x = i % 100;
            const int32_t y = i / 100;
            const Vec2 p{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f};
            float nearest = 1000;
            for (size_t k = 1; k < points.size(); ++k) {
                const Vec2 way = points[k] - points[k - 1];
                const float along = clamp(dot(p - points[k - 1], way) / dot(way, way), 0.0f, 1.0f);
                nearest = min(nearest, distance(p, points[k - 1] + way * along));
            }
            if (abs(nearest - stroke.width / 2) < 1) continue;
            ASSERT_NEAR(picture.at(x, y).g, nearest < stroke.width / 2 ? 128 : 0, 1)
                << round << " at " << x << "," << y;
        }
    }
}

TEST(Shapes, GradientsFollowTheTransform) {
    Stage stage;
    const Shot picture = stage.paint([](Canvas& canvas) {
        canvas.scale(10);
        canvas.rect({0, 0, 10, 2}, Paint::linear({2, 0}, colors::red, {8, 0}, colors::blue));
        canvas.pie({5, 6}, 4, 0, tau, Paint::radial({5, 6}, white, 2, colors::green));
    });
    EXPECT_EQ(picture.at(10, 10), colors::red);
    EXPECT_NEAR(picture.at(50, 10).b, 130, 3);
    EXPECT_EQ(picture.at(90, 10), colors::blue);
    EXPECT_NEAR(picture.at(50, 70).r, 121, 3);
    EXPECT_EQ(picture.at(50, 90), colors::green);
}

} // namespace
} // namespace pipit::test
