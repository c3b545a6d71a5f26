#include "platform/win32/input.hpp"

#include <imm.h>
#include <windowsx.h>

#include "platform/common/pc_keys.hpp"

namespace pipit::platform::win32 {
namespace {

using abi::EventKind;

// clang-format off
/// The keys whose scan codes come after a prefix.
constexpr std::pair<uint8_t, Key> extended_keys[] = {
    {0x1c, Key::keypad_enter}, {0x1d, Key::right_control}, {0x35, Key::keypad_divide}, {0x36, Key::right_shift},
    {0x37, Key::print_screen}, {0x38, Key::right_alt}, {0x45, Key::num_lock}, {0x47, Key::home}, {0x48, Key::up},
    {0x49, Key::page_up}, {0x4b, Key::left}, {0x4d, Key::right}, {0x4f, Key::end}, {0x50, Key::down},
    {0x51, Key::page_down}, {0x52, Key::insert}, {0x53, Key::del}, {0x5b, Key::left_system}, {0x5c, Key::right_system},
};
// clang-format on

Key key_of(WPARAM virtual_key, uint32_t flags) {
    if (virtual_key == VK_PAUSE) return Key::pause; // It has the code of Num Lock.
    uint32_t code = flags & 0xff;
    // Keys that a program presses may come with none.
    if (code == 0) code = MapVirtualKeyW(static_cast<UINT>(virtual_key), MAPVK_VK_TO_VSC);
    if ((flags & KF_EXTENDED) == 0) return key_of_scan_code(code);
    for (const auto& [theirs, ours] : extended_keys) {
        if (theirs == code) return ours;
    }
    return {};
}

Vec2 to_vec(POINT point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
POINT point_of(LPARAM place) { return {GET_X_LPARAM(place), GET_Y_LPARAM(place)}; }

/// From 0 to 1; 1 where the device cannot tell.
float pressure_of(UINT32 id, POINTER_INPUT_TYPE type) {
    POINTER_PEN_INFO pen{};
    POINTER_TOUCH_INFO finger{};
    if (type == PT_PEN && GetPointerPenInfo(id, &pen) && (pen.penMask & PEN_MASK_PRESSURE))
        return static_cast<float>(pen.pressure) / 1024;
    if (type == PT_TOUCH && GetPointerTouchInfo(id, &finger) && (finger.touchMask & TOUCH_MASK_PRESSURE) &&
        finger.pressure > 0)
        return static_cast<float>(finger.pressure) / 1024;
    return 1;
}

} // namespace

bool Input::handle(HWND window, UINT message, WPARAM word, LPARAM details) {
    switch (message) {
        case WM_KEYDOWN:
        case WM_KEYUP:
        case WM_SYSKEYDOWN:
        case WM_SYSKEYUP: key(word, details); return false; // Alt+F4 is still Windows'.
        case WM_CHAR: character(static_cast<uint32_t>(word), details); return true;
        case WM_MOUSEMOVE: move_mouse(details); return true;
        case WM_LBUTTONDOWN:
        case WM_LBUTTONUP: mouse_button(window, MouseButton::left, message == WM_LBUTTONDOWN, details); return true;
        case WM_RBUTTONDOWN:
        case WM_RBUTTONUP: mouse_button(window, MouseButton::right, message == WM_RBUTTONDOWN, details); return true;
        case WM_MBUTTONDOWN:
        case WM_MBUTTONUP: mouse_button(window, MouseButton::middle, message == WM_MBUTTONDOWN, details); return true;
        case WM_CAPTURECHANGED: lose_mouse(); return true;
        case WM_MOUSEWHEEL:
        case WM_MOUSEHWHEEL: {
            const float notches = static_cast<float>(GET_WHEEL_DELTA_WPARAM(word)) / WHEEL_DELTA;
            mailbox_.post(
                {.kind = EventKind::wheel, .position = message == WM_MOUSEWHEEL ? Vec2{0, notches} : Vec2{notches, 0}});
            return true;
        }
        // Windows makes mouse messages only of the fingers and pens that are left to it.
        case WM_POINTERDOWN: return pointer(window, EventKind::touch_down, word, details);
        case WM_POINTERUPDATE: return pointer(window, EventKind::touch_move, word, details);
        case WM_POINTERUP: return pointer(window, EventKind::touch_up, word, details);
        case WM_POINTERCAPTURECHANGED:
            mailbox_.post({.kind = EventKind::touch_cancel, .id = GET_POINTERID_WPARAM(word), .on = true});
            return true;
        default: return false;
    }
}

void Input::allow_typing(HWND window, bool typing) {
    typing_ = typing;
    ImmAssociateContextEx(window, nullptr, typing ? IACE_DEFAULT : 0);
}

void Input::key(WPARAM virtual_key, LPARAM details) {
    const uint32_t flags = HIWORD(details);
    const bool down = (flags & KF_UP) == 0;
    const Key key = key_of(virtual_key, flags);
    if (key == Key{} || virtual_key == VK_PROCESSKEY || (down && (flags & KF_REPEAT))) return;
    if (down && key == Key::f3) return mailbox_.post({.kind = EventKind::overlay});
    if (down && key == Key::f8)
        return mailbox_.post({.kind = EventKind::renderer, .code = static_cast<uint32_t>(abi::RendererChoice::other)});

    const auto send = [this](Key which, bool on) {
        mailbox_.post({.kind = EventKind::key, .code = static_cast<uint32_t>(which), .on = on});
    };
    // Windows tells only of Print Screen's release, and of the second of two Shifts'.
    if (key == Key::print_screen && !down) send(key, true);
    if (virtual_key == VK_SHIFT && !down) send(key == Key::left_shift ? Key::right_shift : Key::left_shift, false);
    send(key, down);
}

void Input::character(uint32_t unit, LPARAM details) {
    const uint32_t high = std::exchange(high_surrogate_, IS_HIGH_SURROGATE(unit) ? unit : 0);
    if (!typing_ || IS_HIGH_SURROGATE(unit) || (IS_LOW_SURROGATE(unit) && high == 0)) return;
    uint32_t code = IS_LOW_SURROGATE(unit) ? 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)) : unit;
    if (code == '\r' && (HIWORD(details) & KF_REPEAT) == 0) {
        code = '\n';
    } else if ((code < ' ' && code != '\b') || code == 0x7f) {
        return;
    }
    mailbox_.post({.kind = EventKind::text, .code = code});
}

void Input::move_mouse(LPARAM place) {
    mailbox_.post({.kind = EventKind::mouse_move, .position = to_vec(point_of(place))});
}

void Input::mouse_button(HWND window, MouseButton button, bool down, LPARAM place) {
    const auto code = static_cast<uint32_t>(button);
    mouse_buttons_ = down ? mouse_buttons_ | 1u << code : mouse_buttons_ & ~(1u << code);
    move_mouse(place);
    mailbox_.post({.kind = EventKind::mouse_button, .code = code, .on = down});
    // So that a drag may leave the window.
    if (down && GetCapture() != window) SetCapture(window);
    if (mouse_buttons_ == 0) ReleaseCapture();
}

void Input::lose_mouse() {
    if (mouse_buttons_ != 0) mailbox_.post({.kind = EventKind::touch_cancel});
    for (uint32_t code = 0; mouse_buttons_ != 0; ++code, mouse_buttons_ >>= 1) {
        if (mouse_buttons_ & 1) mailbox_.post({.kind = EventKind::mouse_button, .code = code, .on = false});
    }
}

bool Input::pointer(HWND window, EventKind kind, WPARAM word, LPARAM place) {
    const UINT32 id = GET_POINTERID_WPARAM(word);
    POINTER_INPUT_TYPE type = PT_POINTER;
    if (!GetPointerType(id, &type) || (type != PT_TOUCH && type != PT_PEN)) return false;
    if (kind == EventKind::touch_move && !IS_POINTER_INCONTACT_WPARAM(word)) return false; // A pen hovers as a mouse.
    POINT point = point_of(place);
    ScreenToClient(window, &point);
    mailbox_.post({.kind = IS_POINTER_CANCELED_WPARAM(word) ? EventKind::touch_cancel : kind,
                   .id = id,
                   .code = static_cast<uint32_t>(type == PT_PEN ? Tool::stylus : Tool::finger),
                   .on = true,
                   .position = to_vec(point),
                   .value = pressure_of(id, type)});
    return true;
}

} // namespace pipit::platform::win32
