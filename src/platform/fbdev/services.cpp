#include "platform/fbdev/services.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>

#include <pipit/base/math.hpp>

namespace pipit::platform::fbdev {

Services::Services(Kernel& kernel, const char* locale)
    : kernel_(kernel), battery_(read_battery()), thread_([this](Background& thread) {
          while (thread.rest(10'000)) battery_ = read_battery();
      }) {
    std::string_view name = locale ? locale : "";
    name = name.substr(0, name.find_first_of(".@"));
    if (name.size() < 2 || name.size() >= sizeof fixed_.locale || name == "POSIX") return;
    fixed_.services = abi::service_bit(Service::locale);
    std::ranges::replace_copy(name, fixed_.locale, '_', '-');
}

abi::Ref<abi::DeviceApi> Services::api() {
    static constexpr abi::DeviceApi table{.status = abi::thunk<&Services::status>,
                                          .act = [](void*, const abi::DeviceCommand*) {},
                                          .pasted = [](void*, abi::Array<char>*) { return true; }};
    return {&table, this};
}

void Services::status(abi::DeviceStatus* out) {
    *out = fixed_;
    const Battery battery = battery_;
    if (battery.percent < 0) return;
    out->services |= abi::service_bit(Service::battery);
    out->battery_percent = static_cast<uint8_t>(battery.percent);
    out->charging = battery.charging;
}

Services::Battery Services::read_battery() const {
    static constexpr char folder[] = "/sys/class/power_supply";
    Battery battery;
    kernel_.list(folder, [&](const char* supply) {
        char room[32];
        const auto read = [&](const char* fact) {
            char name[300];
            std::snprintf(name, sizeof name, "%s/%s", supply, fact);
            return Kernel::read_line(kernel_.locate(folder, name), room);
        };
        // A wireless gamepad's battery has the scope of a device.
        if (battery.percent >= 0 || read("type") != "Battery" || read("scope") == "Device") return;
        const std::string_view capacity = read("capacity");
        uint32_t percent = 0;
        if (std::from_chars(capacity.begin(), capacity.end(), percent).ec != std::errc()) return;
        const std::string_view state = read("status");
        battery = {static_cast<int8_t>(min(percent, 100u)),
                   state == "Charging" || state == "Full" || state == "Not charging"};
    });
    return battery;
}

} // namespace pipit::platform::fbdev
