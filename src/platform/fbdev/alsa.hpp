#pragma once

#include "platform/common/background.hpp"
#include "platform/common/speaker.hpp"
#include "platform/fbdev/kernel.hpp"

namespace pipit::platform::fbdev {

/// Keeps ALSA's default device playing, whenever there is one. The library is loaded here, so a game starts without it.
class Alsa {
public:
    // From <alsa/pcm.h>, so that no target needs it.
    static constexpr int playback = 0;
    static constexpr int nonblocking = 1;
    static constexpr int signed_16_le = 2;
    static constexpr int interleaved = 3;

    Alsa(Kernel& kernel, Speaker& speaker, Log log)
        : kernel_(kernel), speaker_(speaker), log_(log), thread_([this](Background& thread) { keep_open(thread); }) {}

private:
    struct Functions;

    void keep_open(Background& thread);
    /// Returns when it is time to stop, or with the error that lost the device.
    [[nodiscard]] int play(const Functions& alsa, void* device, Background& thread);

    Kernel& kernel_;
    Speaker& speaker_;
    Log log_;
    Background thread_;
};

} // namespace pipit::platform::fbdev
