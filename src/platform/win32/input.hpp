#pragma once

#include "platform/win32/mailbox.hpp"

namespace pipit::platform::win32 {

/// Turns a window's messages about keys, text, the mouse, fingers and pens into events.
class Input {
public:
    explicit Input(Mailbox& mailbox) : mailbox_(mailbox) {}

    /// True if Windows should do no more with the message.
    bool handle(HWND window, UINT message, WPARAM word, LPARAM details);
    /// Starts or stops typed text. While it is off, no input method takes keys from the game.
    void allow_typing(HWND window, bool typing);

private:
    void key(WPARAM virtual_key, LPARAM details);
    void character(uint32_t unit, LPARAM details);
    void move_mouse(LPARAM place);
    void mouse_button(HWND window, MouseButton button, bool down, LPARAM place);
    void lose_mouse();
    [[nodiscard]] bool pointer(HWND window, abi::EventKind kind, WPARAM word, LPARAM place);

    Mailbox& mailbox_;
    uint32_t mouse_buttons_ = 0; ///< A bit for each that is down.
    bool typing_ = false;
    uint32_t high_surrogate_ = 0;
};

} // namespace pipit::platform::win32
