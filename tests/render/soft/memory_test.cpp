#include <gtest/gtest.h>

#include "render/random_scene.hpp"
#include "render/soft/rendering.hpp"
#include "support/allocations.hpp"

namespace pipit::test {
namespace {

class SoftMemory : public testing::Test {
protected:
    SoftMemory() { add_random_assets(assets); }

    void draw(const Frame& frame) {
        const abi::DrawList list = frame.list();
        const abi::Framebuffer target = framebuffer_of(screen);
        renderer.render(&list, &target);
    }
    uint64_t texture_bytes() const {
        abi::RenderStats stats;
        renderer.stats(&stats);
        return stats.texture_bytes;
    }

    MemoryAssets assets;
    soft::Renderer renderer{assets.api(), {}};
    Picture screen{200, 200};
};

TEST_F(SoftMemory, AFrameLikeTheLastAllocatesNothing) {
    for (uint64_t seed = 0; seed < 20; ++seed) {
        const RandomScene scene = random_scene(seed, assets, false);
        draw(scene.frame);
        const uint64_t before = allocation_count();
        draw(scene.frame);
        EXPECT_EQ(allocation_count(), before) << seed;
    }
}

TEST_F(SoftMemory, TextAndSourcesThatNeverRepeatTakeBoundedMemory) {
    const uint32_t image = assets.add(Picture(300, 300, 0xff102030));
    uint64_t most = 0;
    for (uint32_t i = 0; i < 600; ++i) {
        Frame frame;
        frame.begin_screen(200, 200);
        frame.add(abi::Glyph{{20, 150}, i, 7, 100, colors::white});
        const Rect window{static_cast<float>(i % 30), static_cast<float>(i - i % 30) / 30, 64, 64};
        frame.add(abi::Sprite{{}, {1, 1}, 0, colors::white, image, frame.cut(window, {0, 0})});
        draw(frame);
        most = max(most, texture_bytes());
    }
    EXPECT_LT(most, 5u << 20);
}

TEST_F(SoftMemory, ATargetIsKeptWhileItIsUsedAndDroppedLater) {
    const abi::FrameTexture texture{9, 1, 40, 40, 1, abi::FrameTexture::no_pixels};
    const auto frame_with_target = [&](bool redraw) {
        Frame frame;
        frame.textures = {texture};
        if (redraw) frame.begin_pass(0, colors::red, {0, 0, 40, 40});
        frame.begin_screen(200, 200);
        frame.add(abi::Sprite{{20, 20}, {1, 1}, 0, colors::white, abi::frame_texture_bit, 0});
        return frame;
    };
    EXPECT_FALSE(renderer.holds(&texture));
    draw(frame_with_target(true));
    draw(frame_with_target(false));
    EXPECT_EQ(screen.at(5, 5), 0xff0000ff);
    EXPECT_TRUE(renderer.holds(&texture));
    abi::FrameTexture newer = texture;
    ++newer.version;
    EXPECT_FALSE(renderer.holds(&newer));

    Frame empty;
    empty.begin_screen(200, 200);
    for (int i = 0; i < 200; ++i) draw(empty);
    EXPECT_FALSE(renderer.holds(&texture));
    EXPECT_EQ(texture_bytes(), 0u);
}

TEST(SoftKernels, TheWidestThatTheCpuHasAreChosen) {
    const std::string_view chosen = soft::usable_kernels().front().name;
#if defined(__x86_64__)
    EXPECT_EQ(chosen, __builtin_cpu_supports("avx512bw") ? "AVX-512"
                      : __builtin_cpu_supports("avx2")   ? "AVX2"
                                                         : "SSE4");
#else
    EXPECT_EQ(chosen, "NEON");
#endif
}

} // namespace
} // namespace pipit::test
