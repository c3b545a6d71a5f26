#include "engine/services/device_requests.hpp"

#include <algorithm>
#include <string_view>

namespace pipit::engine {
namespace {

using abi::DeviceAction;

/// From 0 to `most`. What is not a number becomes 0.
float limited(float value, float most) { return value > 0 ? std::min(value, most) : 0; }

/// Other schemes, such as file:, start programs or reach into other apps, and a URL may come from a player.
bool is_safe_url(std::string_view url) {
    const auto starts_with = [url](std::string_view scheme) {
        const auto same = [](char wanted, char c) { return wanted == (c >= 'A' && c <= 'Z' ? c | 32 : c); };
        return url.size() > scheme.size() && std::equal(scheme.begin(), scheme.end(), url.begin(), same);
    };
    const auto is_unsafe = [](uint8_t c) { return c <= ' ' || c == '"' || c == 127; };
    return (starts_with("https://") || starts_with("http://") || starts_with("mailto:")) &&
           std::ranges::none_of(url, is_unsafe);
}

/// Why the command is refused, or null.
const char* problem_with(const abi::DeviceCommand& command) {
    const std::string_view text = text_of(command.text);
    if (command.pulses.count > abi::max_pulses) return "a vibration pattern has at most 32 pulses";
    if (text.size() > abi::max_device_text) return "text to copy, open, share or send has at most 65,536 bytes";
    if (text.find('\0') != text.npos) return "text to copy, open, share or send cannot hold a zero byte";
    if (command.action == DeviceAction::open_url && !is_safe_url(text))
        return "a URL starts with https://, http:// or mailto:, and has no spaces or quotation marks";
    if (command.action == DeviceAction::lock_orientation &&
        command.target > static_cast<uint32_t>(Orientation::landscape))
        return "an orientation is any, portrait or landscape";
    if (command.action == DeviceAction::keyboard && command.target > static_cast<uint32_t>(Keyboard::email))
        return "a keyboard is hidden, text, number or email";
    return nullptr;
}

abi::Array<char> as_text(const Buffer<std::byte>& bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), static_cast<uint32_t>(bytes.size())};
}

} // namespace

DeviceRequests::DeviceRequests(const Arrivals& arrivals, Log log) : arrivals_(arrivals), log_(log) {
    queue_.reserve(8);
    pulses_.reserve(abi::max_pulses);
    letters_.reserve(64);
}

abi::Ref<abi::DeviceRequestApi> DeviceRequests::api() {
    static constexpr abi::DeviceRequestApi table{.request = abi::thunk<&DeviceRequests::request>,
                                                 .pasted = abi::thunk<&DeviceRequests::pasted>,
                                                 .messages = abi::thunk<&DeviceRequests::messages>,
                                                 .handles = abi::thunk<&DeviceRequests::handles>};
    return {&table, this};
}

abi::DeviceCommand DeviceRequests::operator[](size_t index) const {
    abi::DeviceCommand command = queue_[index].command;
    command.pulses.data = pulses_.data() + queue_[index].first_pulse;
    command.text.data = letters_.data() + queue_[index].first_letter;
    return command;
}

void DeviceRequests::clear() {
    queue_.clear();
    pulses_.clear();
    letters_.clear();
}

void DeviceRequests::request(const abi::DeviceCommand* asked) {
    if (asked->action > DeviceAction::keyboard) return; // From a game that was built with a later Pipit.
    if (const char* problem = problem_with(*asked)) {
        const uint32_t bit = 1u << static_cast<uint32_t>(asked->action);
        if ((complaints_ & bit) == 0) log_.error("a request to the device is left out: %s", problem);
        complaints_ |= bit;
        return;
    }
    abi::DeviceCommand command = *asked;
    command.size = sizeof command;
    command.level = command.action == DeviceAction::brightness && command.level < 0 ? -1 : limited(command.level, 1);
    command.light_level = limited(command.light_level, 1);
    command.seconds = limited(command.seconds, abi::max_vibration_seconds);
    queue_.push_back({command, pulses_.size(), letters_.size()});

    for (const Pulse& pulse : command.pulses)
        pulses_.push_back({limited(pulse.seconds, abi::max_vibration_seconds), limited(pulse.strength, 1)});
    std::ranges::copy(command.text, letters_.extend(command.text.count));
    letters_.push_back('\0');
}

void DeviceRequests::pasted(abi::Array<char>* out) const { *out = as_text(arrivals_.pasted); }

void DeviceRequests::messages(abi::Array<char>* out) const { *out = as_text(arrivals_.messages); }

void DeviceRequests::handles(NativeHandles* out) const { *out = arrivals_.handles; }

} // namespace pipit::engine
