#include "engine/services/device_link.hpp"

#include <algorithm>

#include <pipit/base/hash.hpp>

namespace pipit::engine {

using abi::DeviceAction;
using abi::DeviceApi;

abi::DeviceStatus DeviceLink::take_status(Arrivals& arrivals) {
    status_ = {};
    if (!device_) return status_;
    device_.call(&DeviceApi::status, &status_);
    arrivals.handles = {};
    if (device_.has(&DeviceApi::handles)) device_.call(&DeviceApi::handles, &arrivals.handles);
    abi::Array<char> text;
    status_.pasted = pasting_ && device_.call(&DeviceApi::pasted, &text);
    if (!status_.pasted) return status_;

    pasting_ = false;
    // Text that is too long is cut between two characters.
    uint32_t size = min(text.count, abi::max_device_text);
    while (size > 0 && size < text.count && (text[size] & 0xc0) == 0x80) --size;
    std::ranges::copy(std::as_bytes(text.span().first(size)), arrivals.pasted.extend(size));
    return status_;
}

void DeviceLink::take_messages(Buffer<std::byte>& messages) {
    abi::Array<char> text;
    if (device_.has(&DeviceApi::messages)) device_.call(&DeviceApi::messages, &text);
    std::ranges::copy(std::as_bytes(text.span()), messages.extend(text.count));
}

void DeviceLink::carry_out(abi::DeviceCommand command, Pads pads) {
    if (!status_.has(abi::service_for(command.action)) || !changes_something(command)) return;
    if (command.action == DeviceAction::rumble) {
        const uint32_t player = command.target;
        if (player >= pads.size() || !pads[player]) return;
        rumbled_[player] = command.target = *pads[player];
    }
    device_.call(&DeviceApi::act, &command);
}

void DeviceLink::stop_motors(uint64_t tick) {
    const auto stop = [&](DeviceAction action, uint32_t target) {
        const abi::DeviceCommand command{.action = action, .tick = tick, .target = target, .text = {"", 0}};
        if (status_.has(abi::service_for(action))) device_.call(&DeviceApi::act, &command);
    };
    if (std::exchange(vibrated_, false)) stop(DeviceAction::vibrate, 0);
    for (std::optional<uint32_t>& pad : rumbled_) {
        if (pad) stop(DeviceAction::rumble, *pad);
        pad.reset();
    }
}

bool DeviceLink::changes_something(const abi::DeviceCommand& command) {
    // A game that asks on every tick while a button is held must not open a page for each.
    const auto is_new = [&](Departure& last) {
        const uint64_t hash = hash_bytes(std::as_bytes(command.text.span()));
        const Departure before = std::exchange(last, {hash, command.tick});
        return hash != before.hash || command.tick - before.tick > tick_rate_;
    };
    switch (command.action) {
        case DeviceAction::vibrate: return std::exchange(vibrated_, command.pulses.count > 0) || vibrated_;
        case DeviceAction::brightness: return std::exchange(brightness_, command.level) != command.level;
        case DeviceAction::keep_awake: return std::exchange(awake_, command.target) != command.target;
        case DeviceAction::lock_orientation: return std::exchange(orientation_, command.target) != command.target;
        case DeviceAction::paste: return !std::exchange(pasting_, true);
        case DeviceAction::open_url: return is_new(opened_);
        case DeviceAction::share: return is_new(shared_);
        case DeviceAction::keyboard: {
            // The player may have put the keyboard away, so asking afresh raises it again.
            const Departure before = std::exchange(keyboard_, {command.target, command.tick});
            return command.target != before.hash || (command.target != 0 && command.tick - before.tick > 1);
        }
        default: return true;
    }
}

} // namespace pipit::engine
