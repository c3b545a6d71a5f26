#include "platform/fbdev/alsa.hpp"

namespace pipit::platform::fbdev {
namespace {

constexpr unsigned latency_microseconds = 40'000;
constexpr uint32_t piece = 256;

} // namespace

struct Alsa::Functions {
    int (*open)(void** device, const char* name, int stream, int mode);
    int (*set_params)(void* device, int format, int access, unsigned channels, unsigned rate, int resample,
                      unsigned latency);
    long (*write)(void* device, const void* frames, unsigned long count);
    int (*wait)(void* device, int milliseconds);
    int (*recover)(void* device, int error, int silent);
    int (*close)(void* device);
    const char* (*describe)(int error);
    int (*set_error_handler)(void (*handler)(const char*, int, const char*, int, const char*, ...));

    [[nodiscard]] bool load(Kernel& kernel) {
        const auto find = [&kernel]<class Function>(Function& function, const char* name) {
            function = reinterpret_cast<Function>(kernel.alsa_function(name));
            return function != nullptr;
        };
        return find(open, "snd_pcm_open") && find(set_params, "snd_pcm_set_params") && find(write, "snd_pcm_writei") &&
               find(wait, "snd_pcm_wait") && find(recover, "snd_pcm_recover") && find(close, "snd_pcm_close") &&
               find(describe, "snd_strerror") && find(set_error_handler, "snd_lib_error_set_handler");
    }
};

namespace {

void say_nothing(const char*, int, const char*, int, const char*, ...) {}

} // namespace

void Alsa::keep_open(Background& thread) {
    Functions alsa{};
    if (!alsa.load(kernel_)) return log_.warning("no sound, since there is no libasound.so.2");
    alsa.set_error_handler(&say_nothing); // It would print a page for each try.
    bool warned = false;
    uint32_t rest = 0;
    do {
        void* device = nullptr;
        int error = alsa.open(&device, "default", playback, nonblocking);
        if (error >= 0) {
            error = alsa.set_params(device, signed_16_le, interleaved, 2, abi::mix_rate, 1, latency_microseconds);
            if (error >= 0) {
                rest = 0;
                error = play(alsa, device, thread);
            }
            alsa.close(device);
        }
        if (error < 0 && !std::exchange(warned, true)) warn_of_no_sound(log_, alsa.describe(error));
        rest = clamp(2 * rest, 100u, 2000u);
    } while (thread.rest(rest));
}

int Alsa::play(const Functions& alsa, void* device, Background& thread) {
    constexpr uint32_t most_failures = 20;
    speaker_.reopen();
    int16_t samples[2 * piece];
    uint32_t left = 0;
    for (uint32_t failures = 0; thread.rest(0);) {
        if (left == 0) speaker_.pull(samples, left = piece);
        const long written = alsa.write(device, samples + 2 * (piece - left), left);
        if (written > 0) {
            left -= static_cast<uint32_t>(written);
            failures = 0;
            continue;
        }
        const int state = written == 0 || written == -EAGAIN ? alsa.wait(device, 100) : static_cast<int>(written);
        // An underrun, or the system's sleep, leaves the device in need of a restart. One that stalls is reopened.
        if (state < 0 && alsa.recover(device, state, 1) < 0) return state;
        if (state <= 0 && ++failures == most_failures) return -EIO;
    }
    return 0;
}

} // namespace pipit::platform::fbdev
