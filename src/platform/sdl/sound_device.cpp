#include "platform/sdl/sound_device.hpp"

#include <SDL.h>

namespace pipit::platform {

void SoundDevice::keep_open(Background& thread) {
    const auto rest = [&thread] { return thread.rest(100); };
    // A new device is tried at once. Otherwise the tries grow rarer, because a driver may print a page for each.
    constexpr uint32_t most_rests = 600;
    uint32_t rests = 2;
    bool warned = false;
    for (bool going = true; going;) {
        if (const SDL_AudioDeviceID device = open()) {
            while (SDL_GetAudioDeviceStatus(device) != SDL_AUDIO_STOPPED && (going = rest())) rests = 2;
            SDL_CloseAudioDevice(device);
        } else if (!std::exchange(warned, true)) {
            warn_of_no_sound(log_, SDL_GetError());
        }
        const int known = SDL_GetNumAudioDevices(0);
        if (known == 0) rests = most_rests;
        for (uint32_t i = 0; going && i < rests && SDL_GetNumAudioDevices(0) == known; ++i) going = rest();
        rests = min(2 * rests, most_rests);
    }
    if (SDL_WasInit(SDL_INIT_AUDIO)) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    SDL_TLSCleanup(); // SDL does this only for the threads that it starts.
}

uint32_t SoundDevice::open() {
    if (!SDL_WasInit(SDL_INIT_AUDIO) && SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return 0;
    const SDL_AudioSpec wanted{.freq = abi::mix_rate,
                               .format = AUDIO_F32SYS,
                               .channels = 2,
                               .samples = 512,
                               .callback =
                                   [](void* speaker, Uint8* out, int size) {
                                       static_cast<Speaker*>(speaker)->pull(reinterpret_cast<float*>(out),
                                                                            size / (2 * sizeof(float)));
                                   },
                               .userdata = &speaker_};
    const SDL_AudioDeviceID device = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    speaker_.reopen();
    if (device != 0) SDL_PauseAudioDevice(device, 0);
    return device;
}

} // namespace pipit::platform
