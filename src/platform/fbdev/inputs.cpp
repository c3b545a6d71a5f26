#include "platform/fbdev/inputs.hpp"

#include <fcntl.h>
#include <sys/inotify.h>

#include <algorithm>
#include <charconv>

namespace pipit::platform::fbdev {
namespace {

using abi::EventKind;

constexpr char input_folder[] = "/dev/input";

template <class Control>
bool is(const abi::Event& event, EventKind kind, Control control) {
    return event.kind == kind && event.code == static_cast<uint32_t>(control);
}

} // namespace

Inputs::Inputs(Kernel& kernel, const abi::Screen& screen, Log log)
    : kernel_(kernel), screen_(screen), changes_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
    // A new device may be given its permissions a moment after it appears.
    inotify_add_watch(*changes_, kernel_.locate(input_folder).text, IN_CREATE | IN_ATTRIB | IN_MOVED_TO);
    events_.reserve(256);
    find_devices();
    for (const auto& device : devices_) screen_.controls |= device->controls();
    if (devices_.empty()) {
        log.warning("%s has no buttons or touch screen%s", input_folder,
                    refused_ ? " that can be opened; add this user to the group 'input'" : " yet");
    }
}

void Inputs::wait(int64_t nanoseconds) {
    files_.clear();
    files_.push_back({*changes_, POLLIN, 0});
    for (const auto& device : devices_) files_.push_back({device->file(), POLLIN, 0});
    const timespec time{0, static_cast<long>(clamp<int64_t>(nanoseconds, 0, 999'999'999))};
    ppoll(files_.data(), files_.size(), &time, nullptr);
}

std::span<const abi::Event> Inputs::read(int64_t now) {
    events_.clear();
    if (devices_changed_) note_devices();
    if (std::erase_if(devices_, [this](const auto& device) { return !device->read(events_); }) > 0) note_devices();

    bool changed = false;
    for (char notes[1024]; ::read(*changes_, notes, sizeof notes) > 0;) changed = true;
    if (changed) {
        find_devices();
        note_devices();
    }
    watch_for_quit(now);
    return events_;
}

void Inputs::find_devices() {
    kernel_.list(input_folder, [this](const char* entry) {
        constexpr std::string_view prefix = "event";
        const std::string_view name = entry;
        uint32_t number = 0;
        if (!name.starts_with(prefix) || std::from_chars(entry + prefix.size(), name.end(), number).ec != std::errc() ||
            std::ranges::any_of(devices_, [number](const auto& known) { return known->number() == number; })) {
            return;
        }
        Descriptor file = Kernel::open(kernel_.locate(input_folder, entry), O_RDONLY);
        refused_ = refused_ || (!file && errno == EACCES);
        if (!file) return;
        auto device = std::make_unique<InputDevice>(kernel_, std::move(file), number, screen_);
        if (!device->useful()) return;
        // In order of id, so that the handheld's own buttons are the first player's.
        const auto later = [&device](const auto& other) { return other->pad() > device->pad(); };
        const auto place = std::ranges::find_if(devices_, later);
        devices_.insert(place, std::move(device));
    });
}

void Inputs::note_devices() {
    devices_changed_ = false;
    size_t kept = 0;
    for (const uint32_t pad : pads_) {
        if (std::ranges::any_of(devices_, [pad](const auto& device) { return device->pad() == pad; })) {
            pads_[kept++] = pad;
        } else {
            events_.push_back({.kind = EventKind::pad, .id = pad, .on = false});
        }
    }
    pads_.resize(kept);

    const uint32_t controls = std::exchange(screen_.controls, 0);
    for (const auto& device : devices_) {
        screen_.controls |= device->controls();
        if (!device->pad() || std::ranges::find(pads_, *device->pad()) != pads_.end()) continue;
        pads_.push_back(*device->pad());
        events_.push_back({.kind = EventKind::pad, .id = *device->pad(), .on = true});
    }
    if (screen_.controls != controls) events_.push_back({.kind = EventKind::screen, .screen = screen_});
}

void Inputs::watch_for_quit(int64_t now) {
    bool quit = false;
    for (const abi::Event& event : events_) {
        if (is(event, EventKind::pad_button, PadButton::select)) select_ = event.on;
        if (is(event, EventKind::pad_button, PadButton::start)) start_ = event.on;
        if (is(event, EventKind::key, Key::left_control) || is(event, EventKind::key, Key::right_control))
            control_ = event.on;
        if (is(event, EventKind::key, Key::escape) || is(event, EventKind::button, Button::back))
            back_since_ = event.on ? std::optional(now) : std::nullopt;
        quit = quit || (select_ && start_) || (control_ && event.on && is(event, EventKind::key, Key::c));
    }
    if (quit || now - back_since_.value_or(now) >= hold_to_quit) events_.push_back({.kind = EventKind::quit});
}

} // namespace pipit::platform::fbdev
