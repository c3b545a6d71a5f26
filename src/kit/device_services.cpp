#include <pipit/device_services.hpp>

#include <pipit/base/math.hpp>

namespace pipit {

using abi::DeviceAction;

// `pipit build` looks for this symbol to learn that a game needs the permission.
[[gnu::noinline]] void DeviceServices::vibrate(std::span<const Pulse> pattern) {
    send({.action = DeviceAction::vibrate, .pulses = abi::array_of(pattern)});
}

void DeviceServices::rumble(const Rumble& rumble) {
    send({.action = DeviceAction::rumble,
          .target = static_cast<uint32_t>(rumble.player),
          .level = rumble.heavy,
          .light_level = rumble.light,
          .seconds = rumble.seconds});
}

void DeviceServices::set_brightness(std::optional<float> level) {
    send({.action = DeviceAction::brightness, .level = level ? max(*level, 0.0f) : -1});
}

void DeviceServices::keep_awake(bool awake) { send({.action = DeviceAction::keep_awake, .target = awake}); }

void DeviceServices::lock_orientation(Orientation orientation) {
    send({.action = DeviceAction::lock_orientation, .target = static_cast<uint32_t>(orientation)});
}

Battery DeviceServices::battery() const {
    return has(Service::battery) ? Battery{status_.battery_percent, status_.charging != 0} : Battery{};
}

std::string_view DeviceServices::locale() const {
    const std::string_view padded(status_.locale, sizeof status_.locale);
    return padded.substr(0, padded.find('\0'));
}

std::optional<std::string_view> DeviceServices::pasted() const {
    if (!status_.pasted || !api_) return std::nullopt;
    abi::Array<char> text;
    api_.call(&abi::DeviceRequestApi::pasted, &text);
    return text_of(text);
}

void DeviceServices::send(const abi::DeviceCommand& command) {
    if (api_) api_.call(&abi::DeviceRequestApi::request, &command);
}

void DeviceServices::send_text(DeviceAction action, std::string_view text) {
    send({.action = action, .text = abi::array_of(text)});
}

} // namespace pipit
