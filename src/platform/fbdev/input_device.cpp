#include "platform/fbdev/input_device.hpp"

#include <algorithm>

#include "platform/common/pc_keys.hpp"

namespace pipit::platform::fbdev {
namespace {

using abi::EventKind;

template <class Ours>
struct Code {
    uint16_t theirs;
    Ours ours;
};

// clang-format off
constexpr Code<Key> extended_keys[] = {
    {KEY_KPENTER, Key::keypad_enter}, {KEY_RIGHTCTRL, Key::right_control}, {KEY_KPSLASH, Key::keypad_divide},
    {KEY_SYSRQ, Key::print_screen}, {KEY_RIGHTALT, Key::right_alt}, {KEY_HOME, Key::home}, {KEY_UP, Key::up},
    {KEY_PAGEUP, Key::page_up}, {KEY_LEFT, Key::left}, {KEY_RIGHT, Key::right}, {KEY_END, Key::end},
    {KEY_DOWN, Key::down}, {KEY_PAGEDOWN, Key::page_down}, {KEY_INSERT, Key::insert}, {KEY_DELETE, Key::del},
    {KEY_PAUSE, Key::pause}, {KEY_LEFTMETA, Key::left_system}, {KEY_RIGHTMETA, Key::right_system},
};

constexpr Code<Button> device_keys[] = {
    {KEY_BACK, Button::back}, {KEY_MENU, Button::menu}, {BTN_MODE, Button::menu}, {KEY_OK, Button::fire},
    {KEY_SELECT, Button::fire},
};

constexpr Code<PadButton> pad_buttons[] = {
    {BTN_SOUTH, PadButton::south}, {BTN_EAST, PadButton::east}, {BTN_WEST, PadButton::west},
    {BTN_NORTH, PadButton::north}, {BTN_SELECT, PadButton::select}, {BTN_START, PadButton::start},
    {BTN_THUMBL, PadButton::left_stick}, {BTN_THUMBR, PadButton::right_stick},
    {BTN_TL, PadButton::left_shoulder}, {BTN_TR, PadButton::right_shoulder},
    {BTN_DPAD_UP, PadButton::up}, {BTN_DPAD_DOWN, PadButton::down},
    {BTN_DPAD_LEFT, PadButton::left}, {BTN_DPAD_RIGHT, PadButton::right},
    {BTN_TL2, PadButton::left_trigger}, {BTN_TR2, PadButton::right_trigger},
    // A plain joystick only numbers its buttons. Most have them in this order.
    {BTN_TRIGGER, PadButton::north}, {BTN_THUMB, PadButton::east}, {BTN_THUMB2, PadButton::south},
    {BTN_TOP, PadButton::west}, {BTN_TOP2, PadButton::left_shoulder}, {BTN_PINKIE, PadButton::right_shoulder},
    {BTN_BASE, PadButton::left_trigger}, {BTN_BASE2, PadButton::right_trigger},
    {BTN_BASE3, PadButton::select}, {BTN_BASE4, PadButton::start},
    {BTN_BASE5, PadButton::left_stick}, {BTN_BASE6, PadButton::right_stick},
};
// clang-format on

constexpr uint16_t microsoft = 0x045e;

template <class Ours, size_t count>
std::optional<uint32_t> look_up(const Code<Ours> (&table)[count], uint16_t code) {
    const auto found = std::ranges::find(table, code, &Code<Ours>::theirs);
    return found == std::end(table) ? std::nullopt : std::optional(static_cast<uint32_t>(found->ours));
}

/// Without RX and RY, Z and RZ are the right stick and not the triggers.
std::optional<PadAxis> pad_axis(uint16_t code, bool has_rx) {
    switch (code) {
        case ABS_X: return PadAxis::left_x;
        case ABS_Y: return PadAxis::left_y;
        case ABS_RX: return PadAxis::right_x;
        case ABS_RY: return PadAxis::right_y;
        case ABS_Z: return has_rx ? PadAxis::left_trigger : PadAxis::right_x;
        case ABS_RZ: return has_rx ? PadAxis::right_trigger : PadAxis::right_y;
        case ABS_BRAKE: return PadAxis::left_trigger;
        case ABS_GAS: return PadAxis::right_trigger;
        default: return std::nullopt;
    }
}

} // namespace

InputDevice::InputDevice(Kernel& kernel, Descriptor file, uint32_t number, const abi::Screen& screen)
    : kernel_(kernel), file_(std::move(file)), number_(number), screen_(screen) {
    kernel_.control(*file_, EVIOCGID, &id_);
    kernel_.control(*file_, EVIOCGBIT(EV_KEY, sizeof has_key_), &has_key_);
    kernel_.control(*file_, EVIOCGBIT(EV_ABS, sizeof has_axis_), &has_axis_);
    classify();
    // What is held now, such as the button that launched the game, counts from its next press.
    ask_for_positions();
    for (Contact& contact : now_.contacts) contact.id = -1;
    reported_ = now_;
    // Or what is typed would reach a shell on the console. Other devices are shared, for the system's volume keys.
    if (controls_ & abi::has_keyboard) kernel_.control(*file_, EVIOCGRAB, this);
}

void InputDevice::classify() {
    Bits<INPUT_PROP_CNT> is;
    kernel_.control(*file_, EVIOCGPROP(sizeof is), &is);
    const bool touched = has_axis_[ABS_MT_POSITION_X] || (has_axis_[ABS_X] && has_key_[BTN_TOUCH]);
    const bool trackpad = !is[INPUT_PROP_DIRECT] && (is[INPUT_PROP_POINTER] || has_key_[BTN_TOOL_FINGER]);
    if (touched && !trackpad) {
        touches_ = !has_axis_[ABS_MT_POSITION_X] ? Touches::single
                   : has_axis_[ABS_MT_SLOT]      ? Touches::slotted
                                                 : Touches::listed;
        controls_ |= has_key_[BTN_TOOL_PEN] ? abi::has_stylus : abi::has_touch;
    }

    const auto has = [this](const auto& entry) { return has_key_[entry.theirs]; };
    // An older accelerometer does not say that it is one, but has just X, Y and Z.
    const bool only_sticks = has_axis_[ABS_X] && has_axis_[ABS_Y] && has_key_ == Bits<KEY_CNT>{} &&
                             !is[INPUT_PROP_ACCELEROMETER] && (has_axis_[ABS_RX] || !has_axis_[ABS_Z]);
    if (!touched && (only_sticks || std::ranges::any_of(pad_buttons, has)))
        pad_ = id_.bustype == BUS_USB || id_.bustype == BUS_BLUETOOTH ? number_ + 1 : built_in_pad;
    if (pad_ || has_key_[KEY_UP]) controls_ |= abi::has_buttons;
    if (has_key_[KEY_A] && has_key_[KEY_Z] && has_key_[KEY_SPACE]) controls_ |= abi::has_keyboard;

    useful_ = controls_ != 0 || std::ranges::any_of(extended_keys, has) || std::ranges::any_of(device_keys, has);
    for (uint16_t code = KEY_ESC; code <= KEY_F12; ++code) useful_ = useful_ || has_key_[code];
}

bool InputDevice::read(Events& events) {
    bool dropped = false;
    for (;;) {
        input_event batch[64];
        const ssize_t size = ::read(*file_, batch, sizeof batch);
        if (size < 0 && errno == EINTR) continue;
        if (size < 0 && errno == EAGAIN) break;
        if (size <= 0) {
            now_.keys = {};
            std::ranges::fill(now_.contacts, Contact{});
            report(events, true);
            return false;
        }
        // After an overflow, all that is queued is older than what the kernel will say when asked.
        for (const input_event& event : std::span(batch, static_cast<size_t>(size) / sizeof *batch)) {
            dropped = dropped || (event.type == EV_SYN && event.code == SYN_DROPPED);
            if (!dropped) take(event, events);
        }
    }
    if (dropped) catch_up(events);
    return true;
}

void InputDevice::take(const input_event& event, Events& events) {
    constexpr int32_t repeated = 2;
    if (event.type == EV_KEY && event.value != repeated) now_.keys.set(event.code, event.value != 0);
    if (event.type == EV_ABS && event.code < axis_count) now_.axes[event.code] = event.value;
    if (event.type == EV_ABS) take_contact(event.code, event.value);
    if (event.type != EV_SYN) return;
    if (event.code == SYN_MT_REPORT && touches_ == Touches::listed) ++slot_;
    if (event.code != SYN_REPORT) return;

    // Some drivers of the older kind still list a finger as they say that it has left.
    if (touches_ == Touches::listed && reported_.keys[BTN_TOUCH] && !now_.keys[BTN_TOUCH])
        std::ranges::fill(now_.contacts, Contact{});
    report(events, false);
    if (touches_ != Touches::listed) return;
    std::ranges::fill(now_.contacts, Contact{}); // Each report lists them all again.
    slot_ = 0;
}

void InputDevice::take_contact(uint16_t code, int32_t value) {
    if (code == ABS_MT_SLOT) slot_ = static_cast<size_t>(value);
    if (slot_ >= max_contacts) return;
    Contact& contact = now_.contacts[slot_];
    if (code == ABS_MT_TRACKING_ID) contact.id = value;
    if (code == ABS_MT_POSITION_X) contact.x = value;
    if (code == ABS_MT_POSITION_Y) contact.y = value;
    if (code == ABS_MT_PRESSURE) contact.pressure = value;
    if (code == ABS_MT_POSITION_X && !has_axis_[ABS_MT_TRACKING_ID]) contact.id = static_cast<int32_t>(slot_);
}

void InputDevice::ask_for_positions() {
    for (uint16_t axis = 0; axis < ABS_CNT; ++axis) {
        if (has_axis_[axis]) kernel_.control(*file_, EVIOCGABS(axis), &ranges_[axis]);
        if (axis < axis_count) now_.axes[axis] = ranges_[axis].value;
    }
    std::ranges::fill(now_.contacts, Contact{});
    slot_ = 0;
    if (touches_ != Touches::slotted) return;
    for (const uint16_t code : {ABS_MT_TRACKING_ID, ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_PRESSURE}) {
        int32_t answer[1 + max_contacts] = {code};
        if (code == ABS_MT_TRACKING_ID) std::fill_n(answer + 1, max_contacts, -1); // For slots that it lacks.
        if (!kernel_.control(*file_, EVIOCGMTSLOTS(sizeof answer), answer)) continue;
        for (slot_ = 0; slot_ < max_contacts; ++slot_) take_contact(code, answer[1 + slot_]);
    }
    slot_ = static_cast<size_t>(ranges_[ABS_MT_SLOT].value);
}

void InputDevice::catch_up(Events& events) {
    kernel_.control(*file_, EVIOCGKEY(sizeof now_.keys), &now_.keys);
    ask_for_positions();
    report(events, true);
}

void InputDevice::report(Events& events, bool events_lost) {
    if (now_.keys != reported_.keys) {
        for (uint16_t code = 0; code < KEY_CNT; ++code) {
            if (now_.keys[code] != reported_.keys[code]) report_key(code, now_.keys[code], events);
        }
    }
    for (uint16_t code = 0; pad_ && code < axis_count; ++code) {
        if (now_.axes[code] != reported_.axes[code]) report_axis(code, events);
    }
    if (touches_ != Touches::none) report_touches(events, events_lost);
    reported_ = now_;
}

void InputDevice::report_key(uint16_t code, bool on, Events& events) const {
    // The driver of Xbox pads goes by the letters X and Y, whose codes are the other way round from their places.
    if (id_.vendor == microsoft && (code == BTN_X || code == BTN_Y)) code = code == BTN_X ? BTN_WEST : BTN_NORTH;
    const uint32_t key = look_up(extended_keys, code).value_or(static_cast<uint32_t>(key_of_scan_code(code)));
    if (key != 0) events.push_back({.kind = EventKind::key, .code = key, .on = on});
    if (const auto button = look_up(device_keys, code))
        events.push_back({.kind = EventKind::button, .code = *button, .on = on});
    if (const auto button = pad_ ? look_up(pad_buttons, code) : std::nullopt)
        events.push_back({.kind = EventKind::pad_button, .id = *pad_, .code = *button, .on = on});
}

void InputDevice::report_axis(uint16_t code, Events& events) const {
    const float part = fraction(code, now_.axes[code]);
    if (code == ABS_HAT0X || code == ABS_HAT0Y) {
        const auto first = static_cast<uint32_t>(code == ABS_HAT0X ? PadButton::left : PadButton::up);
        events.push_back({.kind = EventKind::pad_button, .id = *pad_, .code = first, .on = part < 0.25f});
        events.push_back({.kind = EventKind::pad_button, .id = *pad_, .code = first + 1, .on = part > 0.75f});
    } else if (const std::optional<PadAxis> axis = pad_axis(code, has_axis_[ABS_RX])) {
        events.push_back({.kind = EventKind::pad_axis,
                          .id = *pad_,
                          .code = static_cast<uint32_t>(*axis),
                          .value = *axis >= PadAxis::left_trigger ? part : 2 * part - 1});
    }
}

void InputDevice::report_touches(Events& events, bool events_lost) {
    if (touches_ == Touches::single)
        now_.contacts[0] = {now_.keys[BTN_TOUCH] ? 0 : -1, now_.axes[ABS_X], now_.axes[ABS_Y], now_.axes[ABS_PRESSURE]};
    const auto find = [](const State& state, int32_t id) {
        const Contact* found = std::ranges::find(state.contacts, id, &Contact::id);
        return found == std::end(state.contacts) ? nullptr : found;
    };
    for (const Contact& before : reported_.contacts) {
        if (before.id < 0 || find(now_, before.id)) continue;
        // Nobody saw where it left the screen, so it must not press what it was last over.
        events.push_back(touch(events_lost ? EventKind::touch_cancel : EventKind::touch_up, before));
    }
    for (const Contact& contact : now_.contacts) {
        const Contact* before = find(reported_, contact.id);
        if (contact.id >= 0 && (!before || *before != contact))
            events.push_back(touch(before ? EventKind::touch_move : EventKind::touch_down, contact));
    }
}

abi::Event InputDevice::touch(EventKind kind, const Contact& contact) const {
    const bool single = touches_ == Touches::single;
    const uint16_t pressure = single ? ABS_PRESSURE : ABS_MT_PRESSURE;
    // The panel lies as the frame buffer does, so undo the picture's turns.
    Vec2 place{fraction(single ? ABS_X : ABS_MT_POSITION_X, contact.x),
               fraction(single ? ABS_Y : ABS_MT_POSITION_Y, contact.y)};
    for (uint32_t i = 0; i < screen_.buffer_turns; ++i) place = {place.y, 1 - place.x};
    return {.kind = kind,
            .id = number_ << 16 | (static_cast<uint32_t>(contact.id) & 0xffff),
            .code = static_cast<uint32_t>(now_.keys[BTN_TOOL_PEN] ? Tool::stylus : Tool::finger),
            .on = true, // A cancellation is of this one only.
            .position = place * Vec2{static_cast<float>(screen_.width - 1), static_cast<float>(screen_.height - 1)},
            .value = ranges_[pressure].maximum > ranges_[pressure].minimum ? fraction(pressure, contact.pressure) : 1};
}

float InputDevice::fraction(uint16_t axis, int32_t value) const {
    const auto least = static_cast<float>(ranges_[axis].minimum);
    const float span = static_cast<float>(ranges_[axis].maximum) - least;
    return span == 0 ? 0.5f : clamp((static_cast<float>(value) - least) / span, 0.0f, 1.0f);
}

} // namespace pipit::platform::fbdev
