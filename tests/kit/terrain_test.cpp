#include <gtest/gtest.h>

#include <pipit/3d/cameras.hpp>
#include <pipit/3d/terrain.hpp>
#include <pipit/base/random.hpp>
#include <pipit/context.hpp>
#include <pipit/recorder.hpp>

#include "render/soft/rendering.hpp"
#include "support/allocations.hpp"

namespace pipit::test {
namespace {

Terrain hills(const TerrainLayout& layout, int32_t columns = 50, int32_t rows = 37) {
    Random random(1);
    return {columns, rows, layout, [&](int32_t, int32_t) { return Ground{random.real(0, 4), colors::green}; }};
}

Terrain flatland(const TerrainLayout& layout = {}) {
    return {64, 64, layout, [](int32_t, int32_t) { return Ground{10, colors::green}; }};
}

std::vector<std::byte> saved(Terrain& terrain) {
    Buffer<std::byte> bytes;
    Archive archive(bytes);
    terrain.state(archive);
    return {bytes.begin(), bytes.end()};
}

class TerrainPicture : public testing::Test {
protected:
    const abi::DrawList& record(const Camera3& camera, const auto& draw) {
        Canvas& canvas = recorder.begin({.view = {0, 0, 160, 120}});
        canvas.clear(colors::red);
        {
            Scene3 scene(canvas, camera);
            draw(scene);
        }
        return *recorder.finish();
    }
    Picture paint(const abi::DrawList& list) {
        Picture picture(160, 120);
        const abi::Framebuffer target = framebuffer_of(picture);
        renderer.render(&list, &target);
        return picture;
    }

    MemoryAssets assets;
    Recorder recorder{&assets};
    soft::Renderer renderer{assets.api(), {}};
};

TEST(Terrain, HeightsPassThroughTheColumnsAndRepeat) {
    const Terrain land = hills({.spacing = 2, .repeats = true});
    EXPECT_EQ(land.height_at({6, 99, 10}), land.get(3, 5).height);
    EXPECT_FLOAT_EQ(land.height_at({7, 0, 11}), (land.get(3, 5).height + land.get(4, 6).height) / 2);
    EXPECT_NEAR(land.height_at({-0.5f, 0, -1.25f}), land.height_at({99.5f, 0, 72.75f}), 1e-4f);
    const Vec3 at{6.5f, 0, 11};
    const Vec3 along{0.1f, land.height_at(at + Vec3{0.1f, 0, 0.1f}) - land.height_at(at), 0.1f};
    EXPECT_NEAR(dot(land.normal_at(at), along), 0, 1e-5f);
    EXPECT_EQ(hills({}).height_at({-9, 0, 1e30f}), land.get(0, 36).height);
}

TEST(Terrain, ImagesGiveItsHeightsAndItsColorsAreStretchedOverThem) {
    Picture heights(4, 6), paint(2, 3);
    for (uint32_t i = 0; i < 24; ++i) heights.pixels[i] = premultiplied(rgb(0x0b0b0b * i));
    for (uint32_t i = 0; i < 6; ++i) paint.pixels[i] = premultiplied(rgb(0x102030 + i));
    MemoryAssets assets;
    const abi::InputFrame input;
    Random random(1);
    const Context ctx(&assets, {.input = &input, .random = &random});
    const Terrain land(ctx, {assets.add(heights)}, 510, {assets.add(paint)}, {.spacing = 2});
    ASSERT_EQ(land.columns(), 4);
    ASSERT_EQ(land.rows(), 6);
    for (int32_t i = 0; i < 24; ++i) {
        EXPECT_EQ(land.get(i % 4, i / 4).height, 22 * i);
        EXPECT_EQ(land.get(i % 4, i / 4).color, rgb(0x102030 + i / 8 * 2 + i % 4 / 2));
    }
    EXPECT_EQ(land.height_at({2, 0, 4}), 22 * 9);

    Picture wide(2 * Terrain::max_side, 1);
    wide.pixels[wide.pixels.size() - 2] = premultiplied(colors::white);
    const Terrain halved(ctx, {assets.add(wide)}, 3, {assets.add(paint)});
    EXPECT_EQ(halved.get(Terrain::max_side - 1, 0).height, 3);
}

TEST(Terrain, ARayStopsWhereItFirstMeetsTheSurface) {
    const Terrain land = hills({.spacing = 1.5f, .repeats = true});
    Random random(2);
    int hits = 0;
    for (int i = 0; i < 200; ++i) {
        const Ray3 ray{{random.real(-90, 90), 4.5f, random.real(-90, 90)},
                       {i % 5 == 0 ? 0 : random.real(-1, 1), random.real(-0.2f, 0.02f), random.real(-1, 1)}};
        const std::optional<float> hit = land.cast_ray(ray, 30);
        hits += hit.has_value();
        EXPECT_TRUE(!hit || abs(ray.at(*hit).y - land.height_at(ray.at(*hit))) < 1e-3f);
        for (int step = 0; step < 200; ++step) {
            const Vec3 before = ray.at(hit.value_or(30) * step / 200);
            ASSERT_GT(before.y, land.height_at(before) - 1e-3f);
        }
    }
    EXPECT_GT(hits, 100);
    EXPECT_EQ(flatland().cast_ray({{5, 14, 5}, {0, -2, 0}}, 9), 2);
    EXPECT_EQ(flatland().cast_ray({{-5, 14, 5}, {0, -2, 0}}, 9), std::nullopt) << "past the edge";
    EXPECT_EQ(flatland().cast_ray({{-5, 3, 5}, {1, 0, 0}}, 9), 5) << "into its side";
    const float endless = std::numeric_limits<float>::infinity();
    EXPECT_NEAR(flatland().cast_ray({{5, 14, 5}, {0, -2, 0}}, endless).value_or(0), 2, 1e-5f);
    EXPECT_EQ(flatland().cast_ray({{5, 3, 90}, {0, 0, -1}}, endless), 27);
    EXPECT_EQ(flatland().cast_ray({{5, 14, 5}, {9, -0.1f, 0}}, endless), std::nullopt);
}

TEST(Terrain, DiggingTakesOutABallAndWhatIsAboveFallsIn) {
    Terrain land = flatland({.spacing = 0.5f});
    EXPECT_NEAR(land.dig({{8, 10, 8}, 4}, colors::black), 2 * pi * 64 / 3, 2);
    EXPECT_EQ(land.height_at({8, 0, 8}), 6);
    EXPECT_EQ(land.color_at({8, 0, 8}), colors::black);
    EXPECT_EQ(land.color_at({13, 0, 8}), colors::green);
    EXPECT_NEAR(land.dig({{24, 4, 24}, 3}), 4 * pi * 27 / 3, 2);
    EXPECT_EQ(land.height_at({24, 0, 24}), 4);
    EXPECT_EQ(land.dig({{20, 14, 8}, 3}), 0);

    Terrain floored = flatland({.repeats = true, .floor = 8});
    EXPECT_FLOAT_EQ(floored.dig({{0, 0, 0}, 1e9f}), 2 * 64 * 64);
}

TEST(Terrain, StateHoldsOnlyWhatChanged) {
    Terrain land = hills({.repeats = true});
    const std::vector<std::byte> untouched = saved(land);
    EXPECT_LT(untouched.size(), 16);
    land.dig({{0, 2, 0}, 3}, colors::black);
    land.set(20, 20, {9, colors::blue});
    const std::vector<std::byte> dug = saved(land);
    EXPECT_LT(dug.size(), 3000);

    Terrain other = hills({.repeats = true});
    other.dig({{30, 2, 30}, 5});
    Archive archive(dug);
    other.state(archive);
    EXPECT_TRUE(archive.finished());
    EXPECT_EQ(saved(other), dug);
    for (int32_t i = 0; i < 50 * 37; ++i) ASSERT_EQ(other.get(i % 50, i / 50).height, land.get(i % 50, i / 50).height);

    Terrain smaller = hills({}, 8, 8);
    Archive misfit(dug);
    smaller.state(misfit);
    EXPECT_TRUE(misfit.failed());
}

TEST_F(TerrainPicture, LevelsOfDetailLeaveNoCrackAndCostLittle) {
    Terrain land = hills({.repeats = true});
    land.detail = 0;
    Random random(3);
    for (int i = 0; i < 12; ++i) {
        const Vec3 eye{random.real(-500, 500), random.real(6, 60), random.real(-500, 500)};
        Camera3 camera{eye, Quat::from_angles(random.real(0, tau), -0.65f)};
        camera.farthest = 4000;
        const auto draw = [&](Scene3& scene) { land.draw(scene); };
        const abi::DrawList& list = record(camera, draw);
        EXPECT_EQ(std::ranges::count(paint(list).pixels, premultiplied(colors::red)), 0);
        EXPECT_LT(list.scenes.list->indices.count / 3, 30'000);

        const uint64_t allocations = allocation_count();
        record(camera, draw);
        EXPECT_EQ(allocation_count(), allocations);
    }
}

TEST_F(TerrainPicture, SharesDepthWithMeshesAndShowsWhatIsDug) {
    Terrain land = flatland();
    const Mesh buried({{{28, 8, 36}}, {{36, 8, 36}}, {{32, 8, 26}}}, {0, 1, 2});
    const auto central = [&] {
        const auto draw = [&](Scene3& scene) {
            scene.draw(buried, {.color = colors::blue, .lit = false});
            land.draw(scene, {.lit = false});
        };
        return paint(record(look_at({32, 30, 40}, {32, 8, 32}), draw)).at(80, 60);
    };
    EXPECT_EQ(central(), premultiplied(colors::green));
    land.dig({{32, 10, 32}, 4});
    EXPECT_EQ(central(), premultiplied(colors::blue));
    land.restore();
    EXPECT_EQ(central(), premultiplied(colors::green));
}

TEST_F(TerrainPicture, HillsThatAReloadHasRaisedStillShow) {
    Terrain before = flatland();
    const std::vector<std::byte> snapshot = saved(before);
    Terrain after(64, 64, {}, [](int32_t, int32_t) { return Ground{200, colors::green}; });
    Archive archive(snapshot);
    after.state(archive);
    const auto draw = [&](Scene3& scene) { after.draw(scene, {.lit = false}); };
    EXPECT_EQ(paint(record(look_at({32, 202, 50}, {32, 200, 32}), draw)).at(80, 60), premultiplied(colors::green));
}

TEST_F(TerrainPicture, NonsenseDoesNoHarm) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    for (Terrain land : {Terrain(), hills({.spacing = nan}, -1, 3), hills({.repeats = true})}) {
        for (const float odd : {nan, 1e30f, -std::numeric_limits<float>::infinity()}) {
            land.set(INT32_MIN, INT32_MAX, {nan});
            land.dig({{odd, 1, odd}, 3});
            EXPECT_TRUE(is_finite(land.height_at({odd, 0, odd})));
            static_cast<void>(land.cast_ray({{1, 9, odd}, {odd, 0, 1}}, odd));
            Camera3 camera{{odd, 9, 0}};
            camera.farthest = odd;
            const abi::SceneList* list = record(camera, [&](Scene3& scene) { land.draw(scene); }).scenes.list;
            EXPECT_LT(list ? list->indices.count : 0, 1'000'000);
        }
    }
}

} // namespace
} // namespace pipit::test
