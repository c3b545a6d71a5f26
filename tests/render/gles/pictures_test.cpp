// What the GL renderer draws, held against the software renderer and against exact values.

#include <gmock/gmock.h>

#include <pipit/base/random.hpp>

#include "formats/framebuffer.hpp"
#include "render/gles/rig.hpp"
#include "render/random_scene.hpp"
#include "render/soft/rendering.hpp"
#include "support/difference.hpp"

namespace pipit::test {
namespace {

class GlesPictures : public testing::Test {
protected:
    GlesPictures() { add_random_assets(assets); }

    /// Sprites and panels deep enough to bring on the opaque pass, under every setting.
    Frame crowd(uint64_t seed, int32_t side) {
        Random random(seed);
        std::vector<uint32_t> images;
        images.reserve(assets.images.size());
        for (const auto& [id, image] : assets.images) images.push_back(id);
        const auto point = [&] { return Vec2{random.real(0, 1), random.real(0, 1)} * static_cast<float>(side); };
        Frame frame;
        frame.begin_screen(side, side, colors::magenta);
        for (int i = 0; i < 600; ++i) {
            if (random.chance(0.02f)) {
                frame.settings.clip = {random.integer(0, 40), random.integer(0, 40), side,
                                       side - random.integer(0, 40)};
                frame.settings.blend = static_cast<Blend>(max(random.integer(-8, 2), 0));
                frame.settings.filter = static_cast<Filter>(random.integer(0, 1));
                frame.settings.transform = Transform::rotation(random.chance(0.3f) ? 0.1f : 0);
            }
            if (random.chance(0.02f)) {
                const Vec2 center = point();
                frame.add(
                    abi::Box{{floor(center.x), floor(center.y)}, {1, 0}, {30, 20}, 0, 0, solid(rgb(random.bits()))});
            }
            frame.add(abi::Sprite{point(),
                                  {random.real(-2, 2), random.real(0.2f, 2)},
                                  random.chance(0.5f) ? 0 : random.real(0, tau),
                                  rgb(random.bits()).faded(random.chance(0.1f) ? 0.5f : 1),
                                  images[random.integer(0, static_cast<int32_t>(images.size()) - 1)],
                                  frame.cut({}, {0.3f, 0.6f}, static_cast<Flip>(random.integer(0, 7)))});
        }
        return frame;
    }

    MemoryAssets assets;
};

TEST_F(GlesPictures, TheContextIsTheOneAskedFor) {
    constexpr unsigned version = 0x1f02;
    const char* expected = std::getenv("PIPIT_EXPECTED_GL");
    GlesRig rig(assets);
    EXPECT_THAT(rig.gl<const char*>("glGetString", version), testing::StartsWith(expected ? expected : "OpenGL ES 3"));
}

TEST_F(GlesPictures, RandomScenesLookAsTheyDoInSoftware) {
    GlesRig rig(assets);
    soft::Renderer reference(assets.api(), {});
    const char* more = std::getenv("PIPIT_SCENES");
    double worst_mean = 0;
    for (uint64_t seed = 0; seed < (more ? std::stoull(more) : 300); ++seed) {
        const RandomScene scene = random_scene(seed, assets, false);
        const Difference difference(render(reference, scene.frame, scene.width, scene.height),
                                    rig.render(scene.frame.list(), scene.width, scene.height));
        worst_mean = max(worst_mean, difference.mean);
        EXPECT_LT(difference.mean, 2) << "seed " << seed;
        // The images are noise, so a turned sprite's pixel that lies between two texels may come out either way.
        EXPECT_LE(difference.far_pixels, 8 + scene.width * scene.height / 100) << "seed " << seed;
    }
    RecordProperty("worst_mean", std::to_string(worst_mean));
    EXPECT_THAT(rig.log, testing::IsEmpty());
}

TEST_F(GlesPictures, ShapesAndTextDifferOnlyByRounding) {
    GlesRig rig(assets);
    soft::Renderer reference(assets.api(), {});
    Random random(9);
    const auto point = [&] { return Vec2{random.real(-50, 350), random.real(-50, 350)}; };
    for (int i = 0; i < 240; ++i) {
        Frame frame;
        frame.begin_screen(300, 300);
        frame.settings.clip = {random.integer(0, 40), random.integer(0, 40), random.integer(260, 300), 290};
        const abi::Paint paint{static_cast<abi::PaintKind>(random.integer(0, 2)), colors::white, colors::orange,
                               point(), point()};
        if (i % 3 == 0) {
            frame.add(abi::Box{point(),
                               direction(i % 2 == 0 ? 0 : random.real(0, tau)),
                               {random.real(0, 200), random.real(0, 100)},
                               max(random.real(-40, 90), 0.0f),
                               max(random.real(-9, 30), 0.0f),
                               paint});
        } else if (i % 3 == 1) {
            std::vector<Vec2> loop(random.integer(3, 30));
            for (Vec2& corner : loop) corner = point();
            frame.add(loop, paint);
        } else {
            frame.add(abi::Glyph{point(), 0, static_cast<uint32_t>(i % 8), random.real(8, 250), colors::white});
        }
        EXPECT_LE(Difference(render(reference, frame, 300, 300), rig.render(frame.list(), 300, 300)).worst, 4) << i;
    }
}

TEST_F(GlesPictures, HostileNumbersStayInsideTheView) {
    GlesRig rig(assets);
    for (uint64_t seed = 0; seed < 300; ++seed) {
        const RandomScene scene = random_scene(1'000'000 + seed, assets, true);
        const abi::DrawList list = scene.frame.list();
        const Picture picture = rig.render(list, scene.width + 1, scene.height);
        for (int32_t y = 0; y < scene.height; ++y) ASSERT_EQ(picture.at(scene.width, y), 0xff000000) << seed;
    }
}

TEST_F(GlesPictures, TheOpaquePassChangesNoByte) {
    GlesRig with(assets);
    GlesRig without(assets, {.opaque_pass = false});
    for (uint64_t seed = 0; seed < 20; ++seed) {
        const Frame frame = crowd(seed, 200);
        EXPECT_EQ(Difference(with.render(frame.list(), 200, 200), without.render(frame.list(), 200, 200)).worst, 0)
            << seed;
        EXPECT_GT(with.stats().draws, without.stats().draws) << "the pass did not run for seed " << seed;
    }
}

TEST_F(GlesPictures, TilesShowNoSeamAndNoNeighboursTexelAtAnyZoom) {
    // A green tile, with red all round it in the sheet, on a red background.
    Picture sheet(48, 48, premultiplied(colors::red));
    for (int32_t y = 16; y < 32; ++y) std::fill_n(&sheet.at(16, y), 16, premultiplied(colors::green));
    const uint32_t image = assets.add(sheet);
    GlesRig rig(assets);
    Random random(4);
    for (int i = 0; i < 120; ++i) {
        const float zoom = i < 4 ? 1.9392626f : random.real(0.4f, 6);
        Frame frame;
        frame.begin_screen(120, 120, colors::red);
        frame.settings.filter = static_cast<Filter>(i % 2);
        frame.settings.transform = Transform::translation({random.real(59, 61), 60.5f}) *
                                   Transform::rotation(i % 4 < 2 ? 0 : random.real(0, tau)) *
                                   Transform::scaling({zoom, zoom});
        for (int32_t y = -16; y < 16; ++y) {
            for (int32_t x = -16; x < 16; ++x) {
                frame.add(abi::Sprite{Vec2{static_cast<float>(x), static_cast<float>(y)} * 16,
                                      {1, 1},
                                      0,
                                      colors::white,
                                      image,
                                      frame.cut({16, 16, 16, 16}, {}, static_cast<Flip>(random.integer(0, 7)))});
            }
        }
        ASSERT_TRUE(rig.render(frame.list(), 120, 120) == Picture(120, 120, premultiplied(colors::green))) << i;
    }
}

TEST_F(GlesPictures, TranslucentSpritesLookTheSameThroughARenderTarget) {
    const uint32_t image = assets.add(Picture(40, 40, premultiplied(rgba(0xff804080))));
    const auto add_sprites = [&](Frame& frame) {
        for (const float at : {25.0f, 40.0f, 45.0f})
            frame.add(abi::Sprite{{at, at}, {1, 1}, 0, rgba(0x80ffffc0), image, 0});
    };
    Frame direct;
    direct.begin_screen(70, 70, colors::blue);
    add_sprites(direct);
    Frame through;
    through.textures.push_back({7, 1, 70, 70, 1, abi::FrameTexture::no_pixels});
    through.begin_pass(0, colors::transparent, {0, 0, 70, 70});
    add_sprites(through);
    through.begin_screen(70, 70, colors::blue);
    through.add(abi::Sprite{{35, 35}, {1, 1}, 0, colors::white, abi::frame_texture_bit, 0});

    GlesRig rig(assets);
    EXPECT_LE(Difference(rig.render(direct.list(), 70, 70), rig.render(through.list(), 70, 70)).worst, 2);
}

TEST_F(GlesPictures, PicturesLargerThanTheGpusTexturesLookAsTheyDoInSoftware) {
    // A driver with the least that ES 3.0 allows.
    static constexpr int limit = 2048;
    static void (*get_integer)(unsigned, int*) = nullptr;
    platform::HeadlessGl context;
    ASSERT_EQ(context.open(), nullptr);
    get_integer = reinterpret_cast<decltype(get_integer)>(context.function("glGetIntegerv"));
    context.close();
    GlesRig::substitute = [](std::string_view name) -> abi::GlApi::Function {
        const auto limited = +[](unsigned what, int* value) {
            get_integer(what, value);
            if (what == 0x0d33) *value = limit; // GL_MAX_TEXTURE_SIZE
        };
        return name == "glGetIntegerv" ? reinterpret_cast<abi::GlApi::Function>(limited) : nullptr;
    };
    GlesRig rig(assets);
    GlesRig::substitute = nullptr;
    soft::Renderer reference(assets.api(), {});

    Random random(1);
    uint64_t key = 0;
    for (const auto& [width, height] :
         {std::pair{limit + 1, limit + 53}, {abi::max_image_side, 30}, {30, 2 * limit - 2}}) {
        Picture noise(width, height);
        for (Pixel& pixel : noise.pixels) pixel = 0xff000000 | (random.bits() & 0x7f7f7f);
        const Vec2 size{static_cast<float>(width), static_cast<float>(height)};
        const uint32_t images[] = {assets.add(noise), abi::frame_texture_bit, abi::frame_texture_bit | 1};

        // A surface, and a target that has edges of shapes and of a clip near the middle, where tiles meet.
        Frame frame;
        frame.pixels = noise.pixels;
        frame.textures = {{++key, 1, width, height, 1, 0}, {++key, 1, width, height, 1, abi::FrameTexture::no_pixels}};
        frame.begin_pass(1, colors::blue, {0, 0, width, height});
        frame.add(abi::Sprite{size / 2, {1, 1}, 0, colors::white, images[0], frame.cut({}, {0.5f, 0.5f})});
        frame.settings.clip = {width / 2 - 5, height / 2 - 6, width, height};
        frame.add(abi::Box{size / 2, {1, 0}, {8, 8}, 3, 2, solid(colors::red)});
        frame.add({size / 2 + Vec2{-4, -3}, size / 2 + Vec2{5, -1}, size / 2 + Vec2{1, 6}}, solid(colors::green));

        // Close views of each, at every place where it could be cut, and of its far corner.
        frame.begin_screen(360, 240);
        int32_t top = 0;
        for (const uint32_t image : images) {
            for (const Filter filter : {Filter::nearest, Filter::bilinear}) {
                int32_t left = 0;
                for (const float place : {0.0f, 0.2f, 0.25f, 0.4f, 0.5f, 0.6f, 0.75f, 0.8f, 1.0f}) {
                    frame.settings.filter = filter;
                    frame.settings.clip = {left, top, left + 40, top + 40};
                    const Vec2 at{static_cast<float>(left + 20), static_cast<float>(top + 20)};
                    const Vec2 pivot = Vec2{floor(size.x * place), floor(size.y * place)} / size;
                    frame.add(abi::Sprite{at, {2, 2}, 0, colors::white, image, frame.cut({}, pivot)});
                    left += 40;
                }
                top += 40;
            }
        }
        const Difference difference(render(reference, frame, 360, 240), rig.render(frame.list(), 360, 240));
        EXPECT_LE(difference.worst, 6) << width << " x " << height;
    }
    EXPECT_THAT(rig.log, testing::IsEmpty());
}

TEST_F(GlesPictures, TheWindowShowsWhatMemoryGets) {
    for (const float scale : {1.0f, 0.5f}) {
        GlesRig rig(assets, {.scale = scale}, 200, 200);
        for (uint64_t seed = 0; seed < 20; ++seed) {
            const Frame frame = seed < 4 ? crowd(seed, 200) : random_scene(seed, assets, false).frame;
            const Picture expected = rig.render(frame.list(), 200, 200);
            rig.draw(frame.list(), {nullptr, 200, 200});
            EXPECT_LT(Difference(expected, rig.window(200, 200)).mean, 0.2) << seed;
        }
    }
}

TEST_F(GlesPictures, ARenderScaleDrawsFewerPixelsAndFillsTheScreen) {
    Frame frame;
    frame.begin_screen(100, 60, colors::blue);
    frame.settings.clip = {0, 0, 80, 60};
    frame.add(abi::Box{{70, 30}, {1, 0}, {30, 10}, 0, 0, solid(colors::red)});
    const Picture picture = GlesRig(assets, {.scale = 0.5f}).render(frame.list(), 100, 60);
    EXPECT_EQ(picture.at(41, 21), premultiplied(colors::red));
    EXPECT_EQ(picture.at(78, 38), premultiplied(colors::red));
    EXPECT_EQ(picture.at(81, 30), premultiplied(colors::blue));
    EXPECT_EQ(picture.at(99, 59), premultiplied(colors::blue));
    EXPECT_NEAR(picture.at(40, 30) & 0xff, 191, 2) << "an edge is spread over two pixels";
}

TEST_F(GlesPictures, FillsAFrameBufferOfAnotherFormatAndRotation) {
    GlesRig rig(assets);
    const Frame frame = crowd(1, 90);
    std::vector<std::byte> expected(90 * 60 * 2);
    std::vector<std::byte> actual = expected;
    formats::write_framebuffer(rig.render(frame.list(), 90, 60).pixels.data(),
                               {expected.data(), 90, 60, 120, abi::PixelFormat::rgb565, 1});
    rig.draw(frame.list(), {actual.data(), 90, 60, 120, abi::PixelFormat::rgb565, 1});
    EXPECT_TRUE(actual == expected);
}

} // namespace
} // namespace pipit::test
