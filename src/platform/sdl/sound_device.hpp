#pragma once

#include "platform/common/background.hpp"
#include "platform/common/speaker.hpp"

namespace pipit::platform {

/// Keeps SDL's default sound device open, whenever there is one. Opening can take seconds, so a thread does it.
/// Make it after the last `SDL_Init`, and destroy it before `SDL_Quit`.
class SoundDevice {
public:
    SoundDevice(Speaker& speaker, Log log)
        : speaker_(speaker), log_(log), keeper_([this](Background& thread) { keep_open(thread); }) {}

private:
    void keep_open(Background& thread);
    /// 0 on failure.
    [[nodiscard]] uint32_t open();

    Speaker& speaker_;
    Log log_;
    Background keeper_;
};

} // namespace pipit::platform
