#pragma once

#include <pipit/abi/device.hpp>

#include "platform/android/java.hpp"

namespace pipit::platform::android {

/// `AudioAttributes.USAGE_GAME`.
inline constexpr int32_t usage_game = 14;

/// What the rest of the device is doing.
struct Surroundings {
    bool has_battery = false;
    bool charging = false;
    uint8_t battery_percent = 0;
    Thermal thermal = Thermal::normal;
    bool music = false; ///< Another app is playing some.
    bool call_or_alarm = false;
};

/// Asks the system's services, on any thread. `sounding` says that the game's own stream is playing.
[[nodiscard]] Surroundings survey(const Java& java, int32_t sdk, bool sounding);

} // namespace pipit::platform::android
