#include "engine/games.hpp"
#include "engine/rig.hpp"
#include "formats/png.hpp"

namespace pipit::test {
namespace {

using namespace platform;

TEST(DeviceModel, TheNotchTurnsWithTheDevice) {
    DeviceModel model(phone(), {});
    ASSERT_TRUE(model.rotate(1));
    EXPECT_EQ(model.screen().width, 800);
    EXPECT_EQ(model.screen().notch, (PixelRect{760, 150, 800, 250}));
    EXPECT_EQ(model.screen().safe, (PixelRect{20, 0, 760, 400}));
}

TEST(DeviceModel, FoldsAndRotatesOnlyIfItCan) {
    Device device = phone();
    device.rotates = false;
    DeviceModel fixed(device, {.landscape = true});
    EXPECT_FALSE(fixed.rotate(1) || fixed.fold());
    EXPECT_EQ(fixed.screen().turns, 0u);

    device.second_width = 900;
    device.second_height = 700;
    DeviceModel foldable(device, {});
    ASSERT_TRUE(foldable.fold());
    EXPECT_EQ(foldable.screen().safe, (PixelRect{0, 0, 900, 680}));
    EXPECT_TRUE(foldable.screen().notch.empty());
}

TEST(Picture, AScreenshotIsUprightInEveryFormatAndRotation) {
    using enum abi::PixelFormat;
    for (const abi::PixelFormat format : {rgba8888, bgra8888, rgb565, rgb444}) {
        for (uint32_t turns = 0; turns < 4; ++turns) {
            SCOPED_TRACE(testing::Message() << "format " << static_cast<int>(format) << ", turns " << turns);
            Rig rig;
            rig.plan.device = {.width = 320, .height = 480, .format = format, .buffer_turns = turns};
            rig.plan.ticks = 1;
            rig.plan.screenshot = rig.path("shot.png");
            ASSERT_FALSE(rig.simulate<Still>().failed);

            const auto image = formats::decode_png(read_bytes(rig.plan.screenshot));
            ASSERT_TRUE(image && image->width == 320 && image->height == 480);
            for (int i = 0; i < 320 * 480; ++i) {
                const bool inside = Rect{10, 10, 50, 50}.contains({static_cast<float>(i % 320), floor(i / 320.0f)});
                ASSERT_TRUE(image->colors[i] == (inside ? colors::red : colors::black)) << i;
            }
        }
    }
}

TEST(Script, APictureShowsItsTickWhateverTheRefreshRate) {
    Rig rig;
    rig.plan.device = phone(24);
    rig.plan.ticks = 13;
    rig.plan.screenshot = rig.path("end.png");
    rig.simulate<Wanderer>();

    rig.plan = {.pack = rig.plan.pack, .device = phone(90), .ticks = 20};
    rig.plan.script = {{.tick = 13, .kind = StepKind::picture, .path = rig.path("step.png")}};
    rig.simulate<Wanderer>();
    EXPECT_EQ(read_bytes(rig.path("step.png")), read_bytes(rig.path("end.png")));
}

} // namespace
} // namespace pipit::test
