// SDL's disk driver stands in for a sound card: it fails to open while its file's folder is absent, and is lost when
// a write fails.

#include "platform/sdl/sound_device.hpp"

#include <SDL.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

namespace pipit::platform {
namespace {

namespace fs = std::filesystem;

struct SteadyMixer {
    std::atomic<int> opens = 0;

    void pull(float* out, uint32_t frames) { std::fill_n(out, 2 * frames, 0.25f); }
    void reopen() { ++opens; }
};

template <class Condition>
bool comes_true(const Condition& condition) {
    for (int i = 0; i < 6000 && !condition(); ++i) SDL_Delay(10);
    return condition();
}

TEST(SoundDevice, OutlastsADeviceThatFailsToOpenAndOneThatVanishes) {
    std::string folder = testing::TempDir() + "pipit-XXXXXX";
    ASSERT_NE(mkdtemp(folder.data()), nullptr);
    const fs::path card = folder + "/cards/first";
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", card.c_str(), 1);
    ASSERT_EQ(SDL_Init(SDL_INIT_EVENTS), 0);

    SteadyMixer mixer;
    const abi::MixerApi table{.pull = abi::thunk<&SteadyMixer::pull>, .reopen = abi::thunk<&SteadyMixer::reopen>};
    Speaker speaker({&table, &mixer});
    std::atomic<int> warnings = 0;
    {
        const SoundDevice device(
            speaker,
            Log([](void* count, LogLevel, const char*) { ++*static_cast<std::atomic<int>*>(count); }, &warnings));
        EXPECT_TRUE(comes_true([&] { return warnings == 1; }));

        fs::create_directory(folder + "/new");
        fs::create_symlink("/dev/full", folder + "/new/first");
        fs::rename(folder + "/new", card.parent_path());
        EXPECT_TRUE(comes_true([&] { return mixer.opens >= 2; }));

        fs::remove(card);
        EXPECT_TRUE(comes_true([&] { return fs::exists(card) && fs::file_size(card) > 20000; }));
    }
    SDL_Quit();
    float last = 0;
    std::ifstream(card, std::ios::binary).seekg(19996).read(reinterpret_cast<char*>(&last), sizeof last);
    EXPECT_EQ(last, 0.25f);
    EXPECT_EQ(warnings, 1);
    fs::remove_all(folder);
}

} // namespace
} // namespace pipit::platform
