#include <gmock/gmock.h>

#include <pipit/base/format.hpp>

#include "platform/fbdev/alsa.hpp"
#include "platform/fbdev/display.hpp"
#include "platform/fbdev/fake_kernel.hpp"
#include "platform/fbdev/inputs.hpp"
#include "platform/fbdev/services.hpp"

#if __has_include(<alsa/asoundlib.h>) && defined(PIPIT_NATIVE_HEADERS)
#include <alsa/asoundlib.h>
using pipit::platform::fbdev::Alsa;
static_assert(Alsa::playback == SND_PCM_STREAM_PLAYBACK && Alsa::nonblocking == SND_PCM_NONBLOCK &&
              Alsa::signed_16_le == SND_PCM_FORMAT_S16_LE && Alsa::interleaved == SND_PCM_ACCESS_RW_INTERLEAVED);
#endif

namespace pipit::test {
namespace {

using namespace platform::fbdev;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Shows a picture of one 32-bit value.
bool show(Display& display, uint32_t value) {
    const abi::Screen& screen = display.screen();
    std::vector<uint32_t> pixels(static_cast<size_t>(screen.width) * screen.height, value);
    return display.show({reinterpret_cast<std::byte*>(pixels.data()), screen.width, screen.height, 4 * screen.width});
}

TEST(Display, FlipsBetweenTwoPagesAndWaitsOnce) {
    for (const bool pan_waits : {false, true}) {
        FakeKernel kernel({.pan_waits = pan_waits});
        Display display(kernel);
        ASSERT_TRUE(display.open("/dev/fb0", nullptr));
        for (const uint32_t frame : {1u, 2u, 3u}) {
            const uint32_t before = kernel.driver.shown_row;
            EXPECT_TRUE(show(display, frame));
            EXPECT_EQ(kernel.pixel(63, 95), frame);
            const uint32_t after = kernel.driver.shown_row.exchange(before);
            EXPECT_EQ(kernel.pixel(63, 95), frame - 1) << "the page that was on show has been written";
            kernel.driver.shown_row = after;
        }
        EXPECT_EQ(kernel.driver.vsyncs, pan_waits ? 0 : 3);
    }
}

TEST(Display, CopiesWhereTheDriverCannotFlip) {
    for (const Panel& panel : {Panel{.pages = 1}, {.pans = false}, {.pans = false, .has_vsync = false}}) {
        FakeKernel kernel(panel);
        Display display(kernel);
        ASSERT_TRUE(display.open("/dev/fb0", nullptr));
        for (const uint32_t frame : {1u, 2u}) {
            EXPECT_EQ(show(display, frame), panel.has_vsync);
            EXPECT_EQ(kernel.pixel(63, 95), frame);
        }
        EXPECT_EQ(kernel.driver.vsyncs, panel.has_vsync ? 2 : 1);
    }
}

TEST(Display, GoesOnWhenTheDriverStopsFlipping) {
    FakeKernel kernel;
    Display display(kernel);
    ASSERT_TRUE(display.open("/dev/fb0", nullptr));
    show(display, 1);
    kernel.panel.pans = false;
    for (const uint32_t frame : {2u, 3u}) {
        show(display, frame);
        EXPECT_EQ(kernel.pixel(0, 0), frame);
    }
}

TEST(Display, TakesTheRateAndDensityThatAreBelievable) {
    for (const auto& [clock, millimetres, rate, dpi] :
         {std::tuple{1'000'000u, 8u, 100u, 203.2f}, {0, 0, 60, 160}, {1, UINT32_MAX, 60, 160}}) {
        FakeKernel kernel;
        kernel.driver.mode.left_margin = 36;
        kernel.driver.mode.vsync_len = 4;
        kernel.driver.mode.pixclock = clock;
        kernel.driver.mode.width = millimetres;
        Display display(kernel);
        ASSERT_TRUE(display.open("/dev/fb0", nullptr));
        EXPECT_EQ(display.screen().refresh_rate, rate);
        EXPECT_FLOAT_EQ(display.screen().dpi, dpi);
    }
}

TEST(Display, SaysWhatIsWrongAndLeavesTheConsoleAsItWas) {
    const auto problem = [](const Panel& panel, const char* device, const char* rotation) {
        FakeKernel kernel(panel);
        std::string message = Display(kernel).open(device, rotation).error().message;
        EXPECT_EQ(kernel.driver.console_mode, KD_TEXT);
        return message;
    };
    EXPECT_THAT(problem({}, "/dev/fb1", nullptr), HasSubstr("/dev/fb1: cannot open it: No such file"));
    EXPECT_THAT(problem({}, "/dev/tty0", nullptr), HasSubstr("cannot get the mode of it"));
    EXPECT_THAT(problem({}, "/dev/fb0", "45"), HasSubstr("make it 0, 90, 180 or 270"));
    EXPECT_THAT(problem({.bits = 8}, "/dev/fb0", nullptr), HasSubstr("fbset -depth 32"));
    EXPECT_THAT(problem({.pages = 0}, "/dev/fb0", nullptr), HasSubstr("impossible mode"));
}

Gadget slotted_panel() {
    return {.keys = {BTN_TOUCH},
            .axes = {{ABS_MT_SLOT, {0, 0, 4}},
                     {ABS_MT_TRACKING_ID, {0, 0, 65535}},
                     {ABS_MT_POSITION_X, {0, 0, 1000}},
                     {ABS_MT_POSITION_Y, {0, 0, 1000}}},
            .properties = {INPUT_PROP_DIRECT}};
}

std::vector<Gadget::Change> finger(int32_t slot, int32_t id, int32_t x, int32_t y) {
    return {{EV_ABS, ABS_MT_SLOT, slot},
            {EV_ABS, ABS_MT_TRACKING_ID, id},
            {EV_ABS, ABS_MT_POSITION_X, x},
            {EV_ABS, ABS_MT_POSITION_Y, y}};
}

class Evdev : public testing::Test {
protected:
    /// What has happened, in words. The screen's last pixel is at 100, 200.
    std::vector<std::string> read(int64_t now = 0) {
        if (!inputs) inputs.emplace(kernel, abi::Screen{.width = 101, .height = 201}, Log());
        std::vector<std::string> lines;
        for (const abi::Event& event : inputs->read(now)) lines.push_back(describe(event));
        return lines;
    }

    static std::string describe(const abi::Event& event) {
        using enum abi::EventKind;
        const std::string place = format("%u at %.0f %.0f", event.id & 0xffff, event.position.x, event.position.y);
        const char* way = event.on ? "down" : "up";
        switch (event.kind) {
            case touch_down:
                return format("%s %s", event.code == 0 ? "finger" : "pen", place.c_str()) +
                       (event.value < 1 ? format(" by %.2f", event.value) : "");
            case touch_move: return "move " + place;
            case touch_up: return "lift " + place;
            case touch_cancel: return format("cancel %u", event.id & 0xffff);
            case key: return format("key %u %s", event.code, way);
            case button: return format("button %u %s", event.code, way);
            case pad: return format("pad %u %s", event.id, event.on ? "in" : "out");
            case pad_button: return format("pad %u button %u %s", event.id, event.code, way);
            case pad_axis: return format("pad %u axis %u %.1f", event.id, event.code, event.value);
            case screen: return format("controls %u", event.screen.controls);
            default: return event.kind == quit ? "quit" : "?";
        }
    }

    FakeKernel kernel;
    std::optional<Inputs> inputs;
};

TEST_F(Evdev, BuiltInDevicesAreOnePadAndTheFirst) {
    kernel.plug(0, {.keys = {BTN_SOUTH}, .id = {.bustype = BUS_USB}});
    const Gadget& buttons = kernel.plug(1, {.keys = {BTN_SOUTH, BTN_DPAD_LEFT}});
    const Gadget& sticks = kernel.plug(2, {.axes = {{ABS_X, {500, 0, 1000}}, {ABS_Y, {500, 0, 1000}}}});
    EXPECT_THAT(read(), ElementsAre("pad 0 in", "pad 1 in"));
    buttons.report({{EV_KEY, BTN_SOUTH, 1}});
    buttons.report({{EV_KEY, BTN_SOUTH, 0}, {EV_KEY, BTN_DPAD_LEFT, 1}});
    EXPECT_THAT(read(), ElementsAre("pad 0 button 0 down", "pad 0 button 0 up", "pad 0 button 12 down"));
    sticks.report({{EV_ABS, ABS_X, 0}, {EV_ABS, ABS_Y, 750}});
    EXPECT_THAT(read(), ElementsAre("pad 0 axis 0 -1.0", "pad 0 axis 1 0.5"));
    EXPECT_FALSE(buttons.grabbed);
}

TEST_F(Evdev, APadComesAndGoes) {
    EXPECT_THAT(read(), IsEmpty());
    for (int time = 0; time < 2; ++time) {
        Gadget& pad = kernel.plug(7, {.keys = {BTN_SOUTH, BTN_X},
                                      .axes = {{ABS_RX, {0, -9, 9}}, {ABS_RZ, {0, 0, 255}}, {ABS_HAT0Y, {0, -1, 1}}},
                                      .id = {.bustype = BUS_USB, .vendor = 0x045e}});
        inputs->wait(999'000'000);
        EXPECT_THAT(read(), ElementsAre("pad 8 in", "controls 4"));
        pad.report({{EV_KEY, BTN_X, 1}, {EV_ABS, ABS_RZ, 255}, {EV_ABS, ABS_HAT0Y, 1}});
        EXPECT_THAT(read(), ElementsAre("pad 8 button 2 down", "pad 8 axis 5 1.0", "pad 8 button 10 up",
                                        "pad 8 button 11 down"));
        pad.unplug();
        EXPECT_THAT(read(), ElementsAre("pad 8 button 2 up", "pad 8 out", "controls 0"));
    }
}

TEST_F(Evdev, AKeyboardIsKeptFromTheConsole) {
    const Gadget& keys = kernel.plug(0, {.keys = {KEY_A, KEY_Z, KEY_SPACE, KEY_UP}, .held = {KEY_ENTER}});
    read();
    EXPECT_TRUE(keys.grabbed);
    keys.report({{EV_KEY, KEY_ENTER, 2}}); // It launched the game, and repeats.
    keys.report({{EV_KEY, KEY_ENTER, 0}, {EV_KEY, KEY_A, 1}, {EV_KEY, KEY_F12, 1}, {EV_KEY, KEY_UP, 1}});
    keys.report({{EV_KEY, KEY_A, 2}, {EV_KEY, KEY_VOLUMEUP, 1}, {EV_KEY, UINT16_MAX, 1}, {EV_ABS, UINT16_MAX, 1}});
    EXPECT_THAT(read(), ElementsAre("key 4 down", "key 69 down", "key 82 down"));
}

TEST_F(Evdev, TrackpadsAndAccelerometersAreLeftAlone) {
    Gadget trackpad = slotted_panel();
    trackpad.properties = {INPUT_PROP_POINTER};
    const Gadget& plugged = kernel.plug(0, std::move(trackpad));
    kernel.plug(1, {.axes = {{ABS_X, {0, -9, 9}}, {ABS_Y, {0, -9, 9}}, {ABS_Z, {0, -9, 9}}}});
    plugged.report(finger(0, 1, 0, 0));
    EXPECT_THAT(read(), IsEmpty());
    EXPECT_EQ(inputs->screen().controls, 0u);
}

TEST_F(Evdev, FingersInSlots) {
    const Gadget& panel = kernel.plug(0, slotted_panel());
    panel.report(finger(0, 5, 100, 100));
    panel.report(finger(1, 6, 1000, 500));
    panel.report({{EV_ABS, ABS_MT_POSITION_X, 900}, {EV_ABS, ABS_MT_SLOT, 0}, {EV_ABS, ABS_MT_TRACKING_ID, -1}});
    panel.report({{EV_ABS, ABS_MT_TRACKING_ID, 7}}); // The kernel does not repeat a position.
    panel.report(finger(99, 8, 0, 0));
    EXPECT_THAT(read(), ElementsAre("finger 5 at 10 20", "finger 6 at 100 100", "lift 5 at 10 20", "move 6 at 90 100",
                                    "finger 7 at 10 20"));
}

TEST_F(Evdev, FingersInLists) {
    const Gadget& panel =
        kernel.plug(0, {.axes = {{ABS_MT_POSITION_X, {0, 0, 100}}, {ABS_MT_POSITION_Y, {0, 0, 200}}}});
    constexpr Gadget::Change next{EV_SYN, SYN_MT_REPORT};
    panel.report({{EV_ABS, ABS_MT_POSITION_X, 1},
                  {EV_ABS, ABS_MT_POSITION_Y, 2},
                  next,
                  {EV_ABS, ABS_MT_POSITION_X, 3},
                  {EV_ABS, ABS_MT_POSITION_Y, 4},
                  next});
    panel.report({{EV_ABS, ABS_MT_POSITION_X, 5}, {EV_ABS, ABS_MT_POSITION_Y, 6}, next});
    panel.report({next});
    EXPECT_THAT(read(),
                ElementsAre("finger 0 at 1 2", "finger 1 at 3 4", "lift 1 at 3 4", "move 0 at 5 6", "lift 0 at 5 6"));
}

TEST_F(Evdev, OnePenWithPressure) {
    Gadget& panel = kernel.plug(0, {.keys = {BTN_TOUCH, BTN_TOOL_PEN},
                                    .axes = {{ABS_X, {0, 200, 300}}, {ABS_Y, {0, 0, 200}}, {ABS_PRESSURE, {0, 0, 4}}}});
    panel.report({{EV_KEY, BTN_TOOL_PEN, 1}, {EV_ABS, ABS_X, 250}, {EV_ABS, ABS_Y, 999}});
    EXPECT_THAT(read(), IsEmpty());
    panel.report({{EV_KEY, BTN_TOUCH, 1}, {EV_ABS, ABS_PRESSURE, 1}});
    EXPECT_THAT(read(), ElementsAre("pen 0 at 50 200 by 0.25"));
    panel.unplug();
    EXPECT_THAT(read(), ElementsAre("cancel 0", "controls 0"));
}

TEST_F(Evdev, CatchesUpAfterAnOverflow) {
    Gadget& panel = kernel.plug(0, slotted_panel());
    Gadget& pad = kernel.plug(1, {.keys = {BTN_SOUTH, BTN_EAST}, .axes = {{ABS_X, {0, -9, 9}}}});
    panel.report(finger(0, 1, 100, 100));
    panel.report(finger(1, 2, 200, 200));
    pad.report({{EV_KEY, BTN_SOUTH, 1}});
    read();

    panel.report({{EV_SYN, SYN_DROPPED}, {EV_ABS, ABS_MT_POSITION_X, 0}});
    panel.report(finger(3, 9, 0, 0));
    panel.slots = {{ABS_MT_TRACKING_ID, {-1, 2, 3, -1, -1}},
                   {ABS_MT_POSITION_X, {0, 300, 400}},
                   {ABS_MT_POSITION_Y, {0, 200, 400}}};
    panel.axes[ABS_MT_SLOT].value = 2;
    pad.report({{EV_SYN, SYN_DROPPED}});
    pad.held = {BTN_EAST};
    pad.axes[ABS_X].value = 9;
    EXPECT_THAT(read(), ElementsAre("cancel 1", "move 2 at 30 40", "finger 3 at 40 80", "pad 0 button 0 up",
                                    "pad 0 button 1 down", "pad 0 axis 0 1.0"));
    panel.report({{EV_ABS, ABS_MT_TRACKING_ID, -1}});
    EXPECT_THAT(read(), ElementsAre("lift 3 at 40 80"));
}

TEST_F(Evdev, WaysToQuit) {
    const Gadget& gadget = kernel.plug(0, {.keys = {BTN_SELECT, BTN_START, KEY_ESC}});
    const auto quits = [&](uint16_t key, int32_t down, int64_t now = 0) {
        gadget.report({{EV_KEY, key, down}});
        const std::vector<std::string> lines = read(now);
        return !lines.empty() && lines.back() == "quit";
    };
    for (const auto& [first, second] : {std::pair{BTN_SELECT, BTN_START}, {KEY_LEFTCTRL, KEY_C}}) {
        EXPECT_FALSE(quits(first, 1) || quits(first, 0) || quits(second, 1) || quits(second, 0) || quits(first, 1));
        EXPECT_TRUE(quits(second, 1));
        quits(first, 0);
        EXPECT_FALSE(quits(second, 0));
    }
    constexpr int64_t hold = Inputs::hold_to_quit;
    EXPECT_FALSE(quits(KEY_ESC, 1) || quits(KEY_ESC, 0, hold - 1) || quits(KEY_ESC, 1, hold) ||
                 quits(KEY_ESC, 2, 2 * hold - 1));
    EXPECT_TRUE(quits(KEY_ESC, 2, 2 * hold));
}

TEST(HandheldServices, ReadTheBatteryAndTheLocale) {
    FakeKernel kernel;
    const auto status = [&kernel](const char* locale) {
        abi::DeviceStatus found;
        Services(kernel, locale).api().call(&abi::DeviceApi::status, &found);
        return found;
    };
    for (const auto& [path, text] : {std::pair{"ac/type", "Mains\n"},
                                     {"pad/type", "Battery\n"},
                                     {"pad/scope", "Device\n"},
                                     {"pad/capacity", "5\n"}})
        kernel.put(format("/sys/class/power_supply/%s", path).c_str(), text);
    EXPECT_EQ(status("C.UTF-8").services, 0u);

    kernel.put("/sys/class/power_supply/axp/type", "Battery\n");
    kernel.put("/sys/class/power_supply/axp/capacity", "42\n");
    kernel.put("/sys/class/power_supply/axp/status", "Discharging\n");
    const abi::DeviceStatus found = status("pt_BR.UTF-8");
    EXPECT_TRUE(found.has(Service::battery) && found.has(Service::locale) && !found.charging);
    EXPECT_EQ(found.battery_percent, 42);
    EXPECT_STREQ(found.locale, "pt-BR");
    kernel.put("/sys/class/power_supply/axp/status", "Charging\n");
    EXPECT_TRUE(status(nullptr).charging);
}

/// A sound card that is busy at first, takes a little at a time, runs dry once, and is then unplugged and back.
struct Card {
    int opens = 0;
    int closes = 0;
    int writes = 0;
    int recoveries = 0;
    bool dry = false;
    std::vector<int16_t> heard; ///< The left channel, up to the unplugging.
    std::atomic<bool> played_again = false;

    long write(const int16_t* frames, unsigned long count) {
        ++writes;
        dry = dry || writes == 10;
        if (dry) return -EPIPE;
        if (writes == 20) return -ENODEV;
        if (writes % 3 == 0) return -EAGAIN;
        count = min(count, 100ul);
        for (size_t i = 0; i < count && writes < 20; ++i) heard.push_back(frames[2 * i]);
        played_again = writes > 20;
        return static_cast<long>(count);
    }
};
Card* card = nullptr;

TEST(Alsa, PlaysEverySampleThroughUnderrunsAndReopens) {
    Card the_card;
    card = &the_card;
    FakeKernel kernel;
    const auto offer = [&kernel](const char* name, auto function) {
        kernel.alsa[name] = reinterpret_cast<void*>(+function);
    };
    offer("snd_pcm_open", [](void**, const char*, int, int) { return ++card->opens == 1 ? -EBUSY : 0; });
    offer("snd_pcm_set_params", [](void*, int, int, unsigned channels, unsigned rate, int, unsigned) {
        return channels == 2 && rate == 48000 ? 0 : -EINVAL;
    });
    offer("snd_pcm_writei", [](void*, const void* frames, unsigned long count) {
        return card->write(static_cast<const int16_t*>(frames), count);
    });
    offer("snd_pcm_wait", [](void*, int) { return 1; });
    offer("snd_pcm_recover",
          [](void*, int error, int) { return std::exchange(card->dry, false) ? (++card->recoveries, 0) : error; });
    offer("snd_pcm_close", [](void*) { return ++card->closes * 0; });
    offer("snd_strerror", [](int) { return "busy"; });
    offer("snd_lib_error_set_handler",
          [](void (*)(const char*, int, const char*, int, const char*, ...)) { return 0; });

    struct Ramp {
        int next = 0;
        int reopens = 0;
        void pull(float* out, uint32_t frames) {
            for (uint32_t i = 0; i < frames; ++i)
                out[2 * i] = out[2 * i + 1] = static_cast<float>(next++ % 32768) / 32768;
        }
        void reopen() { ++reopens; }
    } ramp;
    static constexpr abi::MixerApi mixer{.pull = abi::thunk<&Ramp::pull>, .reopen = abi::thunk<&Ramp::reopen>};
    platform::Speaker speaker({&mixer, &ramp});
    std::string log;
    {
        const platform::fbdev::Alsa alsa(
            kernel, speaker,
            {[](void* text, LogLevel, const char* line) { *static_cast<std::string*>(text) += line; }, &log});
        while (!the_card.played_again) std::this_thread::yield();
    }
    ASSERT_GT(the_card.heard.size(), 800u);
    for (size_t i = 0; i < the_card.heard.size(); ++i) ASSERT_EQ(the_card.heard[i], static_cast<int>(i));
    EXPECT_EQ(std::tuple(the_card.opens, the_card.closes, the_card.recoveries, ramp.reopens), std::tuple(3, 2, 1, 2));
    EXPECT_EQ(log, "no sound until a device can be opened: busy");
    card = nullptr;
}

} // namespace
} // namespace pipit::test
