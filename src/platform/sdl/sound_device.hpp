#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "platform/common/speaker.hpp"

namespace pipit::platform {

/// Keeps SDL's default sound device open, whenever there is one. Opening can take seconds, so a thread does it.
/// Make it after the last `SDL_Init`, and destroy it before `SDL_Quit`.
class SoundDevice {
public:
    SoundDevice(Speaker& speaker, Log log) : speaker_(speaker), log_(log), keeper_([this] { keep_open(); }) {}
    SoundDevice(const SoundDevice&) = delete;
    ~SoundDevice();

private:
    void keep_open();
    /// 0 on failure.
    [[nodiscard]] uint32_t open();
    /// Waits a tenth of a second. False if it is time to stop.
    [[nodiscard]] bool rest();

    Speaker& speaker_;
    Log log_;
    std::mutex mutex_;
    std::condition_variable wake_;
    bool stopping_ = false;
    std::thread keeper_;
};

} // namespace pipit::platform
