#include "platform/android/input.hpp"

#include <algorithm>

#include "platform/common/pc_keys.hpp"

namespace pipit::platform::android {
namespace {

using abi::EventKind;

/// `MotionEvent.FLAG_CANCELED`: the pointer that lifts was a palm.
constexpr int32_t flag_cancelled = 0x20;
constexpr uint32_t hat_x = 6;

constexpr std::pair<uint8_t, PadButton> pad_keys[] = {
    {AKEYCODE_BUTTON_A, PadButton::south},
    {AKEYCODE_BUTTON_B, PadButton::east},
    {AKEYCODE_BUTTON_X, PadButton::west},
    {AKEYCODE_BUTTON_Y, PadButton::north},
    {AKEYCODE_BUTTON_SELECT, PadButton::select},
    {AKEYCODE_BACK, PadButton::select},
    {AKEYCODE_BUTTON_START, PadButton::start},
    {AKEYCODE_MENU, PadButton::start},
    {AKEYCODE_BUTTON_THUMBL, PadButton::left_stick},
    {AKEYCODE_BUTTON_THUMBR, PadButton::right_stick},
    {AKEYCODE_BUTTON_L1, PadButton::left_shoulder},
    {AKEYCODE_BUTTON_R1, PadButton::right_shoulder},
    {AKEYCODE_BUTTON_L2, PadButton::left_trigger},
    {AKEYCODE_BUTTON_R2, PadButton::right_trigger},
    {AKEYCODE_DPAD_UP, PadButton::up},
    {AKEYCODE_DPAD_DOWN, PadButton::down},
    {AKEYCODE_DPAD_LEFT, PadButton::left},
    {AKEYCODE_DPAD_RIGHT, PadButton::right},
};

/// A remote control's or a phone's own keys.
constexpr std::pair<uint8_t, Button> device_keys[] = {{AKEYCODE_DPAD_CENTER, Button::fire},
                                                      {AKEYCODE_MENU, Button::menu}};

/// Keys that no layout moves, and that type nothing.
constexpr std::pair<uint8_t, Key> fixed_keys[] = {
    {AKEYCODE_DPAD_UP, Key::up},          {AKEYCODE_DPAD_DOWN, Key::down},
    {AKEYCODE_DPAD_LEFT, Key::left},      {AKEYCODE_DPAD_RIGHT, Key::right},
    {AKEYCODE_ESCAPE, Key::escape},       {AKEYCODE_TAB, Key::tab},
    {AKEYCODE_PAGE_UP, Key::page_up},     {AKEYCODE_PAGE_DOWN, Key::page_down},
    {AKEYCODE_MOVE_HOME, Key::home},      {AKEYCODE_MOVE_END, Key::end},
    {AKEYCODE_INSERT, Key::insert},       {AKEYCODE_FORWARD_DEL, Key::del},
    {AKEYCODE_BREAK, Key::pause},         {AKEYCODE_CTRL_RIGHT, Key::right_control},
    {AKEYCODE_ALT_RIGHT, Key::right_alt},
};

/// The key codes of a keyboard's other keys. A device may give a key of the system's the scan code of one of these, as
/// a Chromebook does its volume keys.
constexpr std::pair<uint8_t, uint8_t> placed_keys[] = {
    {AKEYCODE_0, AKEYCODE_POUND},
    {AKEYCODE_A, AKEYCODE_SPACE},
    {AKEYCODE_ENTER, AKEYCODE_AT},
    {AKEYCODE_PLUS, AKEYCODE_PLUS},
    {AKEYCODE_CTRL_LEFT, AKEYCODE_SCROLL_LOCK},
    {AKEYCODE_F1, AKEYCODE_NUMPAD_ENTER},
};

/// A key code follows the keyboard's layout, and a scan code is a place. `Key{}` if it is none of ours.
Key place_of(int32_t code, int32_t scan_code) {
    if (code == AKEYCODE_NUMPAD_ENTER) return Key::keypad_enter;
    if (code == AKEYCODE_NUMPAD_DIVIDE) return Key::keypad_divide;
    for (const auto [first, last] : placed_keys) {
        if (code >= first && code <= last) return key_of_scan_code(static_cast<uint32_t>(scan_code));
    }
    return {};
}

/// A source is a kind of device and the class of that kind, so one bit in common proves nothing.
bool is_from(int32_t sources, int32_t source) { return (sources & source) == source; }

Vec2 position_of(const AInputEvent* event, size_t pointer) {
    return {AMotionEvent_getX(event, pointer), AMotionEvent_getY(event, pointer)};
}

bool is_stylus(const AInputEvent* event, size_t pointer) {
    const int32_t tool = AMotionEvent_getToolType(event, pointer);
    return tool == AMOTION_EVENT_TOOL_TYPE_STYLUS || tool == AMOTION_EVENT_TOOL_TYPE_ERASER;
}

jobject device_of(const Java& java, int32_t id) {
    return java.call("static android/view/InputDevice.getDevice(I)Landroid/view/InputDevice;", {id}).l;
}

} // namespace

bool Input::handle(const AInputEvent* event, bool typing) {
    const int32_t type = AInputEvent_getType(event);
    if (type != AINPUT_EVENT_TYPE_MOTION) return type == AINPUT_EVENT_TYPE_KEY && key(event, typing);
    const int32_t source = AInputEvent_getSource(event);
    if (is_from(source, AINPUT_SOURCE_JOYSTICK)) {
        sticks(event);
    } else if (is_from(source, AINPUT_SOURCE_MOUSE) && !is_stylus(event, 0)) {
        mouse(event);
    } else if (is_from(source, AINPUT_SOURCE_CLASS_POINTER)) {
        touch(event);
    } else {
        return false;
    }
    return true;
}

void Input::back() {
    for (const bool down : {true, false}) press(EventKind::button, Button::back, down);
}

void Input::let_go() {
    for (Pad& known : pads_) known = {known.id, {}};
    mouse_buttons_ = 0;
}

void Input::find_devices(const Java& java) {
    controls_ = 0;
    can_rumble_ = false;
    jobject ids = java.call("static android/view/InputDevice.getDeviceIds()[I").l;
    for (jsize i = 0; i < java.length(ids); ++i) {
        const Java::Scope scope(java);
        jint id = 0;
        java.env()->GetIntArrayRegion(static_cast<jintArray>(ids), i, 1, &id);
        if (id < 0) continue; // Every device has a virtual keyboard.
        jobject device = device_of(java, id);
        const int32_t sources = java.call(device, "android/view/InputDevice.getSources()I").i;
        if (is_from(sources, AINPUT_SOURCE_TOUCHSCREEN)) controls_ |= abi::has_touch;
        if (is_from(sources, AINPUT_SOURCE_STYLUS)) controls_ |= abi::has_stylus;
        if (is_from(sources, AINPUT_SOURCE_MOUSE)) controls_ |= abi::has_mouse;
        if (java.call(device, "android/view/InputDevice.getKeyboardType()I").i == AINPUT_KEYBOARD_TYPE_ALPHABETIC)
            controls_ |= abi::has_keyboard | abi::has_buttons;
        // Some fingerprint readers claim to be gamepads, but none has a stick.
        const bool has_stick =
            java.call(device, "android/view/InputDevice.getMotionRange(II)Landroid/view/InputDevice$MotionRange;",
                      {int32_t{AMOTION_EVENT_AXIS_X}, int32_t{AINPUT_SOURCE_JOYSTICK}})
                .l;
        if (!is_from(sources, AINPUT_SOURCE_GAMEPAD)) {
            if (is_from(sources, AINPUT_SOURCE_DPAD)) controls_ |= abi::has_buttons;
        } else if (has_stick) {
            pad(id);
            can_rumble_ = can_rumble_ || vibrator_of_device(java, id);
        }
    }
}

void Input::announce_pads() {
    for (const Pad& known : pads_) press(EventKind::pad, 0, true, known.id);
}

void Input::remove_device(int32_t id) {
    pads_.resize(static_cast<size_t>(std::ranges::remove(pads_, id, &Pad::id).begin() - pads_.begin()));
    press(EventKind::pad, 0, false, id);
}

bool Input::key(const AInputEvent* event, bool typing) {
    const int32_t code = AKeyEvent_getKeyCode(event);
    const int32_t action = AKeyEvent_getAction(event);
    const auto take = [&](EventKind kind, auto control) {
        if (action == AKEY_EVENT_ACTION_UP ||
            (action == AKEY_EVENT_ACTION_DOWN && AKeyEvent_getRepeatCount(event) == 0))
            press(kind, control, action == AKEY_EVENT_ACTION_DOWN, AInputEvent_getDeviceId(event));
        return true;
    };
    if (is_from(AInputEvent_getSource(event), AINPUT_SOURCE_GAMEPAD)) {
        for (const auto [theirs, ours] : pad_keys) {
            if (theirs == code) return take(EventKind::pad_button, ours);
        }
    }
    if (code == AKEYCODE_BACK) {
        // It counts when it is let go, since the system may still take it for a gesture.
        if (action == AKEY_EVENT_ACTION_UP && (AKeyEvent_getFlags(event) & AKEY_EVENT_FLAG_CANCELED) == 0) back();
        return true;
    }
    for (const auto [theirs, ours] : device_keys) {
        if (theirs == code) return take(EventKind::button, ours);
    }
    for (const auto [theirs, ours] : fixed_keys) {
        if (theirs == code) return take(EventKind::key, ours);
    }
    const Key place = place_of(code, AKeyEvent_getScanCode(event));
    return place != Key{} && take(EventKind::key, place) && !typing;
}

void Input::touch(const AInputEvent* event) {
    const int32_t action = AMotionEvent_getAction(event);
    const auto send = [&](EventKind kind, size_t pointer) {
        // Each device numbers its own pointers, below 32.
        const auto device = static_cast<uint32_t>(AInputEvent_getDeviceId(event)) & 0xffff;
        session_.send({.kind = kind,
                       .id = device * 32 + static_cast<uint32_t>(AMotionEvent_getPointerId(event, pointer)),
                       .code = static_cast<uint32_t>(is_stylus(event, pointer) ? Tool::stylus : Tool::finger),
                       .on = true,
                       .position = position_of(event, pointer),
                       .value = AMotionEvent_getPressure(event, pointer)});
    };
    const auto send_all = [&](EventKind kind) {
        for (size_t i = 0; i < AMotionEvent_getPointerCount(event); ++i) send(kind, i);
    };
    const size_t actor = (action & AMOTION_EVENT_ACTION_POINTER_INDEX_MASK) >> AMOTION_EVENT_ACTION_POINTER_INDEX_SHIFT;
    switch (action & AMOTION_EVENT_ACTION_MASK) {
        case AMOTION_EVENT_ACTION_DOWN:
        case AMOTION_EVENT_ACTION_POINTER_DOWN: return send(EventKind::touch_down, actor);
        case AMOTION_EVENT_ACTION_UP:
        case AMOTION_EVENT_ACTION_POINTER_UP:
            return send(AMotionEvent_getFlags(event) & flag_cancelled ? EventKind::touch_cancel : EventKind::touch_up,
                        actor);
        case AMOTION_EVENT_ACTION_MOVE: return send_all(EventKind::touch_move);
        case AMOTION_EVENT_ACTION_CANCEL: return send_all(EventKind::touch_cancel);
        default: return;
    }
}

void Input::mouse(const AInputEvent* event) {
    const int32_t action = AMotionEvent_getAction(event) & AMOTION_EVENT_ACTION_MASK;
    session_.send({.kind = EventKind::mouse_move, .position = position_of(event, 0)});
    if (action == AMOTION_EVENT_ACTION_CANCEL) session_.send({.kind = EventKind::touch_cancel});
    if (action == AMOTION_EVENT_ACTION_SCROLL) {
        session_.send({.kind = EventKind::wheel,
                       .position = {AMotionEvent_getAxisValue(event, AMOTION_EVENT_AXIS_HSCROLL, 0),
                                    AMotionEvent_getAxisValue(event, AMOTION_EVENT_AXIS_VSCROLL, 0)}});
    }
    int32_t buttons = AMotionEvent_getButtonState(event);
    // A tap on a touchpad holds no button.
    if (buttons == 0 && (action == AMOTION_EVENT_ACTION_DOWN || action == AMOTION_EVENT_ACTION_MOVE)) buttons = 1;
    const int32_t changed = buttons ^ std::exchange(mouse_buttons_, buttons);
    for (int32_t i = 0; i < 3; ++i) { // Android's bits are in our order.
        if (changed >> i & 1) press(EventKind::mouse_button, i, buttons >> i & 1);
    }
}

void Input::sticks(const AInputEvent* event) {
    const auto axis = [event](int32_t number) { return AMotionEvent_getAxisValue(event, number, 0); };
    const float axes[] = {axis(AMOTION_EVENT_AXIS_X),
                          axis(AMOTION_EVENT_AXIS_Y),
                          axis(AMOTION_EVENT_AXIS_Z),
                          axis(AMOTION_EVENT_AXIS_RZ),
                          max(axis(AMOTION_EVENT_AXIS_LTRIGGER), axis(AMOTION_EVENT_AXIS_BRAKE)),
                          max(axis(AMOTION_EVENT_AXIS_RTRIGGER), axis(AMOTION_EVENT_AXIS_GAS)),
                          axis(AMOTION_EVENT_AXIS_HAT_X),
                          axis(AMOTION_EVENT_AXIS_HAT_Y)};
    Pad& moved = pad(AInputEvent_getDeviceId(event));
    for (uint32_t i = 0; i < std::size(axes); ++i) {
        // An axis that a pad lacks reads 0, and must not release the key that it has instead.
        if (std::exchange(moved.axes[i], axes[i]) == axes[i]) continue;
        if (i < hat_x) {
            session_.send(
                {.kind = EventKind::pad_axis, .id = static_cast<uint32_t>(moved.id), .code = i, .value = axes[i]});
            continue;
        }
        press(EventKind::pad_button, i == hat_x ? PadButton::left : PadButton::up, axes[i] < -0.5f, moved.id);
        press(EventKind::pad_button, i == hat_x ? PadButton::right : PadButton::down, axes[i] > 0.5f, moved.id);
    }
}

Input::Pad& Input::pad(int32_t id) {
    if (Pad* known = std::ranges::find(pads_, id, &Pad::id); known != pads_.end()) return *known;
    pads_.push_back({id, {}});
    return pads_.back();
}

jobject vibrator_of_device(const Java& java, int32_t id) {
    jobject vibrator = java.call(device_of(java, id), "android/view/InputDevice.getVibrator()Landroid/os/Vibrator;").l;
    return java.call(vibrator, "android/os/Vibrator.hasVibrator()Z").z ? vibrator : nullptr;
}

} // namespace pipit::platform::android
