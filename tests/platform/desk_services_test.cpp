// SDL's services, on its dummy video driver, whose clipboard is this process's own.

#include "platform/sdl/desk_services.hpp"

#include <SDL.h>
#include <gtest/gtest.h>

namespace {

std::string opened_url;

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the linker sends SDL_OpenURL here, so that nothing opens.
extern "C" int __wrap_SDL_OpenURL(const char* url) {
    opened_url = url;
    return 0;
}

namespace pipit::platform {
namespace {

using abi::DeviceAction;
using abi::DeviceApi;

class SdlServices : public testing::Test {
protected:
    SdlServices() {
        setenv("SDL_VIDEODRIVER", "dummy", 1);
        setenv("LANG", "pt_BR.UTF-8", 1);
        EXPECT_EQ(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
    }
    ~SdlServices() override { SDL_Quit(); }

    abi::DeviceStatus status() {
        abi::DeviceStatus status;
        services.api().call(&DeviceApi::status, &status);
        return status;
    }
    void act(const abi::DeviceCommand& command) { services.api().call(&DeviceApi::act, &command); }

    DeskServices services{Log()};
};

TEST_F(SdlServices, LocaleClipboardAndUrl) {
    EXPECT_STREQ(status().locale, "pt-BR");
    EXPECT_TRUE(status().has(Service::locale) && status().has(Service::clipboard) && status().has(Service::open_url));
    EXPECT_FALSE(status().has(Service::vibration) || status().has(Service::share));

    act({.action = DeviceAction::copy, .text = {"Zoë", 4}});
    abi::Array<char> text;
    ASSERT_TRUE(services.api().call(&DeviceApi::pasted, &text));
    EXPECT_EQ(std::string_view(text.data, text.count), "Zoë");
    act({.action = DeviceAction::open_url, .text = {"https://example.invalid", 23}});
    EXPECT_EQ(opened_url, "https://example.invalid");
}

TEST_F(SdlServices, TheCLocaleIsNoLanguage) {
    setenv("LANG", "C.UTF-8", 1);
    unsetenv("LANGUAGE");
    EXPECT_FALSE(status().has(Service::locale));
}

TEST_F(SdlServices, TheScreenSleepsUnlessTheGameAsks) {
    if (SDL_NumJoysticks() > 0) GTEST_SKIP() << "a gamepad keeps the screen awake";
    for (const bool awake : {false, true, false}) {
        act({.action = DeviceAction::keep_awake, .target = awake});
        EXPECT_TRUE(status().has(Service::keep_awake));
        EXPECT_EQ(SDL_IsScreenSaverEnabled(), !awake);
    }
}

#if SDL_VERSION_ATLEAST(2, 24, 0)
TEST_F(SdlServices, AGamepadRumblesAndKeepsTheScreenAwake) {
    std::pair<int, int> motors;
    const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                              .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                              .naxes = 6,
                                              .nbuttons = 15,
                                              .userdata = &motors,
                                              .Rumble = [](void* out, Uint16 heavy, Uint16 light) {
                                                  *static_cast<std::pair<int, int>*>(out) = {heavy, light};
                                                  return 0;
                                              }};
    const int index = SDL_JoystickAttachVirtualEx(&description);
    SDL_GameController* pad = SDL_GameControllerOpen(index);
    ASSERT_NE(pad, nullptr) << SDL_GetError();
    EXPECT_TRUE(status().has(Service::rumble));
    EXPECT_FALSE(SDL_IsScreenSaverEnabled());

    const auto id = static_cast<uint32_t>(SDL_JoystickGetDeviceInstanceID(index));
    act({.action = DeviceAction::rumble, .target = id, .level = 1, .light_level = 0.5f, .seconds = 1});
    EXPECT_EQ(motors, std::pair(0xffff, 0x7fff));
    act({.action = DeviceAction::rumble, .target = id, .level = 1, .seconds = 0});
    EXPECT_EQ(motors, std::pair(0, 0));
    SDL_GameControllerClose(pad);
}
#endif

} // namespace
} // namespace pipit::platform
