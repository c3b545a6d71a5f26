#pragma once

// The words for services in scripts, device profiles and the simulator's log.

#include <pipit/abi/device.hpp>

namespace pipit::platform {

/// By `Service`.
inline constexpr char service_names[abi::service_count][17] = {
    "vibration", "rumble",    "brightness", "keep_awake", "orientation_lock", "battery", "thermal", "low_memory",
    "locale",    "clipboard", "open_url",   "share",      "messages",         "keyboard"};
inline constexpr char keyboard_names[4][7] = {"hidden", "text", "number", "email"};
inline constexpr char orientation_names[3][10] = {"any", "portrait", "landscape"};
inline constexpr char thermal_names[4][9] = {"normal", "warm", "hot", "critical"};

inline constexpr uint32_t all_services = (1u << abi::service_count) - 1;

[[nodiscard]] constexpr const char* name_of(Service service) { return service_names[static_cast<uint32_t>(service)]; }

} // namespace pipit::platform
