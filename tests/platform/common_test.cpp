#include "engine/games.hpp"
#include "engine/rig.hpp"
#include "formats/png.hpp"

namespace pipit::test {
namespace {

using namespace platform;

TEST(Executor, RunsEachJobOnceOnAnyNumberOfThreads) {
    for (const uint32_t threads : {1, 2, 5}) {
        Executor executor(threads);
        ASSERT_EQ(executor.api().call(&abi::ExecutorApi::workers), threads);
        for (uint32_t round = 0; round < 2000; ++round) {
            std::vector<uint32_t> marks(round % 40);
            const abi::ExecutorApi::Job job = [](void* list, uint32_t index, uint32_t worker) {
                static_cast<uint32_t*>(list)[index] += 100 + worker;
            };
            executor.api().call(&abi::ExecutorApi::for_each, round % 40, job, marks.data());
            for (const uint32_t mark : marks) ASSERT_LT(mark - 100, threads);
        }
    }
}

TEST(Executor, WakesSleepingWorkers) {
    Executor executor(3);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    // Each job waits for the others, so this returns only if all three threads take one.
    std::atomic<int> arrived = 0;
    const abi::ExecutorApi::Job meet = [](void* counter, uint32_t, uint32_t) {
        auto& count = *static_cast<std::atomic<int>*>(counter);
        for (++count; count < 3;) std::this_thread::yield();
    };
    executor.api().call(&abi::ExecutorApi::for_each, 3u, meet, &arrived);
    EXPECT_EQ(arrived, 3);
}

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
