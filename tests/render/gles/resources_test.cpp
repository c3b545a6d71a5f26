// What the GL renderer spends: draws, state changes, memory.

#include <gmock/gmock.h>

#include "render/gles/gl.hpp"
#include "render/gles/rig.hpp"
#include "render/random_scene.hpp"
#include "support/allocations.hpp"
#include "support/difference.hpp"

namespace pipit::test {
namespace {

constexpr uint64_t megabyte = 1 << 20;

class GlesResources : public testing::Test {
protected:
    ~GlesResources() override { GlesRig::substitute = nullptr; }

    static Pixel color_of(size_t index) { return 0xff000000 | static_cast<Pixel>(index + 1) * 0x030507; }

    /// Adds plain images, each of its own colour.
    void add_images(size_t count, int32_t side) {
        for (size_t i = 0; i < count; ++i) images.push_back(assets.add(Picture(side, side, color_of(images.size()))));
    }
    /// Draws one pixel of each image in a range, and checks its colour.
    void expect_drawn(GlesRig& rig, size_t first, int32_t count) {
        Frame frame;
        frame.begin_screen(count, 1);
        Picture expected(count, 1);
        for (int32_t x = 0; x < count; ++x) {
            frame.add(abi::Sprite{
                {static_cast<float>(x), 0}, {1, 1}, 0, colors::white, images[first + x], frame.cut({5, 5, 1, 1}, {})});
            expected.at(x, 0) = color_of(first + x);
        }
        EXPECT_EQ(rig.render(frame.list(), count, 1).pixels, expected.pixels) << "from image " << first;
    }
    /// Icons, panels, arrows and labels in turn.
    Frame menu() {
        add_images(1, 16);
        Frame frame;
        frame.begin_screen(200, 200);
        for (int row = 0; row < 20; ++row) {
            const float y = static_cast<float>(row) * 10;
            frame.add(abi::Box{{100, y}, {1, 0}, {90, 4}, static_cast<float>(row % 2), 0, solid(colors::gray)});
            frame.settings.blend = row % 3 == 0 ? Blend::add : Blend::normal;
            frame.settings.filter = static_cast<Filter>(row % 2);
            frame.settings.transform.origin.x = y;
            frame.add(abi::Sprite{{20, y}, {1, 1}, 0, colors::white, images[0], 0});
            frame.add({{40, y}, {50, y + 4}, {40, y + 8}}, solid(colors::red));
            frame.add(abi::Glyph{{60, y}, 0, 3, 9, colors::white});
        }
        return frame;
    }

    MemoryAssets assets;
    std::vector<uint32_t> images;
};

TEST_F(GlesResources, ImagesOnSeveralPagesShareOneDraw) {
    add_images(12, 512);
    GlesRig rig(assets);
    expect_drawn(rig, 0, 12);
    EXPECT_EQ(rig.stats().draws, 1u);
    EXPECT_EQ(rig.stats().texture_bytes, 12 * megabyte);
}

TEST_F(GlesResources, AMenuOfEveryKindOfRecordIsOneDrawAndChangesNoState) {
    add_random_assets(assets);
    const Frame frame = menu();
    GlesRig rig(assets);
    rig.render(frame.list(), 200, 200);
    EXPECT_GT(rig.stats().state_changes, 0u);
    rig.render(frame.list(), 200, 200);
    EXPECT_EQ(rig.stats().draws, 1u);
    EXPECT_EQ(rig.stats().state_changes, 0u);
}

TEST_F(GlesResources, ASteadyFrameAllocatesNothing) {
    add_random_assets(assets);
    const Frame frame = menu();
    // A driver compiles when it likes as it draws, and its allocations would be counted.
    GlesRig::substitute = [](std::string_view name) -> abi::GlApi::Function {
        const auto draw_nothing = +[](unsigned, int, int, int) {};
        return name == "glDrawArraysInstanced" ? reinterpret_cast<abi::GlApi::Function>(draw_nothing) : nullptr;
    };
    GlesRig rig(assets, {}, 200, 200);
    for (int i = 0; i < 8; ++i) rig.draw(frame.list(), {nullptr, 200, 200});
    rig.gl("glFinish");
    const uint64_t before = allocation_count();
    for (int i = 0; i < 50; ++i) rig.draw(frame.list(), {nullptr, 200, 200});
    EXPECT_EQ(allocation_count(), before);
}

TEST_F(GlesResources, AWindowsFrameNeitherWaitsNorReadsHoweverFarBehindTheGpuIs) {
    add_random_assets(assets);
    const Frame frame = menu();
    const Picture expected = GlesRig(assets).render(frame.list(), 200, 200);
    GlesRig::substitute = [](std::string_view name) -> abi::GlApi::Function {
        const auto never_done = +[](gles::Fence*, unsigned, uint64_t timeout) {
            EXPECT_EQ(timeout, 0u);
            return 0x911bu; // GL_TIMEOUT_EXPIRED
        };
        if (name == "glClientWaitSync") return reinterpret_cast<abi::GlApi::Function>(never_done);
        if (name == "glReadPixels" || name == "glFinish") return [] { ADD_FAILURE() << "this waits for the GPU"; };
        return nullptr;
    };
    GlesRig rig(assets, {}, 200, 200);
    for (int i = 0; i < 12; ++i) rig.draw(frame.list(), {nullptr, 200, 200});
    EXPECT_LT(Difference(expected, rig.window(200, 200)).mean, 0.2);
}

TEST_F(GlesResources, ADriverThatRefusesTheShadersIsNamed) {
    GlesRig::substitute = [](std::string_view name) -> abi::GlApi::Function {
        return name == "glLinkProgram" ? reinterpret_cast<abi::GlApi::Function>(+[](unsigned) {}) : nullptr;
    };
    EXPECT_THAT([this] { GlesRig{assets}; },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("refuses its shaders")));
}

TEST_F(GlesResources, ASmallGameTakesASmallAtlas) {
    add_images(8, 32);
    GlesRig rig(assets);
    expect_drawn(rig, 0, 8);
    EXPECT_EQ(rig.stats().texture_bytes, megabyte / 4);
}

TEST_F(GlesResources, TheBudgetHoldsAndEvictedImagesComeBack) {
    add_images(24, 512);
    add_images(12, 600);
    GlesRig rig(assets, {.texture_budget = 9 * megabyte});
    for (const uint32_t image : images) rig.renderer.call(&abi::RendererApi::prepare, image);
    EXPECT_THAT(rig.stats().texture_bytes, testing::AllOf(testing::Gt(7 * megabyte), testing::Le(9 * megabyte)));
    for (size_t turn = 0; turn < 40; ++turn) {
        expect_drawn(rig, turn * 7 % 33, 3);
        EXPECT_LE(rig.stats().texture_bytes, 9 * megabyte) << turn;
    }
    EXPECT_THAT(rig.log, testing::IsEmpty());
}

TEST_F(GlesResources, AFrameThatNeedsMoreThanTheBudgetIsDrawnWholeAndWarnsOnce) {
    add_images(16, 512);
    GlesRig rig(assets, {.texture_budget = 5 * megabyte});
    for (int i = 0; i < 3; ++i) expect_drawn(rig, 0, 16);
    EXPECT_THAT(rig.log, testing::ElementsAre(testing::HasSubstr("over the budget")));
    expect_drawn(rig, 12, 4);
    EXPECT_EQ(rig.stats().texture_bytes, 4 * megabyte);
    expect_drawn(rig, 12, 4);
}

TEST_F(GlesResources, ATargetIsHeldUntilItIsLongUnused) {
    const abi::FrameTexture texture{7, 1, 8, 8, 1, abi::FrameTexture::no_pixels};
    const auto frame = [&](bool with_pass) {
        Frame made;
        made.textures.push_back(texture);
        if (with_pass) made.begin_pass(0, colors::green, {0, 0, 8, 8});
        made.begin_screen(8, 8);
        made.add(abi::Sprite{{4, 4}, {1, 1}, 0, colors::white, abi::frame_texture_bit, 0});
        return made;
    };
    GlesRig rig(assets);
    for (const bool first : {true, false}) {
        EXPECT_EQ(rig.renderer.call(&abi::RendererApi::holds, &texture), !first);
        EXPECT_EQ(rig.render(frame(first).list(), 8, 8).at(3, 3), premultiplied(colors::green));
    }
    Frame empty;
    empty.begin_screen(8, 8);
    for (int i = 0; i < 130; ++i) rig.render(empty.list(), 8, 8);
    EXPECT_FALSE(rig.renderer.call(&abi::RendererApi::holds, &texture));
    EXPECT_EQ(rig.stats().texture_bytes, 0u);
}

TEST_F(GlesResources, TextOfEverChangingSizeTakesBoundedMemory) {
    add_random_assets(assets);
    const auto text = [](float size) {
        Frame frame;
        frame.begin_screen(64, 64);
        for (uint32_t glyph = 1; glyph < 8; ++glyph) frame.add(abi::Glyph{{0, 60}, 0, glyph, size, colors::white});
        return frame;
    };
    GlesRig rig(assets);
    const Picture first = rig.render(text(60).list(), 64, 64);
    for (int step = 0; step < 250; ++step) rig.render(text(60 + static_cast<float>(step) / 4).list(), 64, 64);
    EXPECT_LE(rig.stats().texture_bytes, 8 * megabyte);
    EXPECT_TRUE(rig.render(text(60).list(), 64, 64) == first);
}

} // namespace
} // namespace pipit::test
