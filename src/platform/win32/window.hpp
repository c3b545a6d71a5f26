#pragma once

#include <atomic>
#include <thread>

#include <pipit/abi/engine.hpp>
#include <pipit/base/result.hpp>

#include "platform/win32/input.hpp"

namespace pipit::platform::win32 {

/// The game's window. Windows keeps a window's thread for as long as the player drags it or holds its menu open, so it
/// has a thread of its own, which posts events to the mailbox. The game's thread calls these functions.
class Window {
public:
    explicit Window(Mailbox& mailbox) : mailbox_(mailbox), input_(mailbox) {}
    Window(const Window&) = delete;
    ~Window();

    /// Shows it, and gives its first screen.
    Result<abi::Screen> open(const abi::GameInfo& game);
    [[nodiscard]] HWND handle() const { return handle_; }

    void allow_typing(bool typing);
    /// Hands it to the user's browser or mail program, without waiting.
    void open_url(std::string_view url);

private:
    enum Request : UINT { typing_request = WM_APP + 0x3f00, url_request, close_request };

    static LRESULT CALLBACK procedure(HWND window, UINT message, WPARAM word, LPARAM details);
    [[nodiscard]] bool create(const abi::GameInfo& game);
    [[nodiscard]] std::optional<LRESULT> handle(UINT message, WPARAM word, LPARAM details);
    [[nodiscard]] std::optional<LRESULT> serve(UINT request, WPARAM word);
    void measure();
    void read_monitor();
    void report_screen() { mailbox_.post({.kind = abi::EventKind::screen, .screen = screen_}); }
    void set_away(bool& cause, bool away);
    void toggle_full_screen();

    Mailbox& mailbox_;
    HWND handle_ = nullptr; ///< It does not change once `open` has returned.
    Handle closing_ = make_event();
    std::mutex url_mutex_;
    std::wstring url_;

    // Only the window's thread uses these.
    Input input_;
    HMONITOR monitor_ = nullptr;
    abi::Screen screen_;
    bool minimized_ = false;
    bool asleep_ = false;
    std::optional<WINDOWPLACEMENT> windowed_; ///< Where it goes back to, while it fills the screen.

    std::thread thread_;
};

} // namespace pipit::platform::win32
