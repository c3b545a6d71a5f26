#pragma once

#include "platform/common/background.hpp"
#include "platform/common/speaker.hpp"

namespace pipit::platform::win32 {

/// Plays through WASAPI on the default device, whichever that is at the time.
class SoundDevice {
public:
    SoundDevice(Speaker& speaker, Log log)
        : speaker_(speaker), log_(log), thread_([this](Background& thread) { keep_open(thread); }) {}

private:
    void keep_open(Background& thread);

    Speaker& speaker_;
    Log log_;
    Background thread_;
};

} // namespace pipit::platform::win32
