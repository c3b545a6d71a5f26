#include "platform/win32/window.hpp"

#include <objbase.h>
#include <shellapi.h>

#include "platform/common/desktop.hpp"

namespace pipit::platform::win32 {
namespace {

using abi::EventKind;

constexpr wchar_t class_name[] = L"Pipit";
constexpr DWORD frame_style = WS_OVERLAPPEDWINDOW;

MONITORINFOEXW describe(HMONITOR monitor) {
    MONITORINFOEXW facts{};
    facts.cbSize = sizeof facts;
    GetMonitorInfoW(monitor, &facts);
    return facts;
}

void place(HWND window, const RECT& area) {
    SetWindowPos(window, nullptr, area.left, area.top, area.right - area.left, area.bottom - area.top,
                 SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED);
}

/// The frame, in the middle of its monitor, that suits a canvas at that monitor's density.
RECT first_place(HWND window, const abi::GameInfo& game) {
    const RECT desktop = describe(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST)).rcWork;
    const UINT dpi = GetDpiForWindow(window);
    const float scale = static_cast<float>(dpi) / USER_DEFAULT_SCREEN_DPI;
    const Vec2 room{static_cast<float>(desktop.right - desktop.left), static_cast<float>(desktop.bottom - desktop.top)};
    const Vec2 canvas{static_cast<float>(game.canvas_width), static_cast<float>(game.canvas_height)};
    const Vec2 size = window_size_for(canvas, room / scale) * scale;
    RECT area{0, 0, round_to_int(size.x), round_to_int(size.y)};
    AdjustWindowRectExForDpi(&area, frame_style, FALSE, 0, dpi);
    OffsetRect(&area, (desktop.left + desktop.right - area.left - area.right) / 2,
               max((desktop.top + desktop.bottom - area.top - area.bottom) / 2, desktop.top - area.top));
    return area;
}

uint32_t controls() {
    const int digitizer = GetSystemMetrics(SM_DIGITIZER);
    uint32_t bits = abi::has_keyboard | abi::has_mouse | abi::has_buttons | abi::has_keypad;
    if (digitizer & (NID_INTEGRATED_TOUCH | NID_EXTERNAL_TOUCH)) bits |= abi::has_touch;
    if (digitizer & (NID_INTEGRATED_PEN | NID_EXTERNAL_PEN)) bits |= abi::has_stylus;
    return bits;
}

} // namespace

Window::~Window() {
    SetEvent(closing_.get());
    if (handle_) PostMessageW(handle_, close_request, 0, 0);
    if (thread_.joinable()) thread_.join();
}

Result<abi::Screen> Window::open(const abi::GameInfo& game) {
    Result<abi::Screen> first = Error{};
    const Handle opened = make_event();
    thread_ = std::thread([&, this] {
        CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE); // For the shell, and input methods.
        const bool created = create(game);
        if (created) {
            first = screen_;
        } else {
            first =
                Error{"cannot open a window: " + describe_error(GetLastError()) + ". With no display, use --headless"};
        }
        SetEvent(opened.get());
        for (MSG message; created && GetMessageW(&message, nullptr, 0, 0) > 0;) {
            TranslateMessage(&message);
            DispatchMessageW(&message);
        }
        CoUninitialize();
    });
    WaitForSingleObject(opened.get(), INFINITE);
    return first;
}

void Window::allow_typing(bool typing) { PostMessageW(handle_, typing_request, typing, 0); }

void Window::open_url(std::string_view url) {
    const std::lock_guard lock(url_mutex_);
    url_ = to_wide(url);
    PostMessageW(handle_, url_request, 0, 0);
}

bool Window::create(const abi::GameInfo& game) {
    HINSTANCE program = GetModuleHandleW(nullptr);
    const WNDCLASSEXW kind{.cbSize = sizeof kind,
                           .style = CS_OWNDC,
                           .lpfnWndProc = &procedure,
                           .hInstance = program,
                           .hIcon = LoadIconW(program, MAKEINTRESOURCEW(1)),
                           .hCursor = LoadCursorW(nullptr, IDC_ARROW),
                           .lpszClassName = class_name};
    RegisterClassExW(&kind);
    handle_ = CreateWindowExW(0, class_name, to_wide(game.name).c_str(), frame_style | WS_CLIPCHILDREN, CW_USEDEFAULT,
                              CW_USEDEFAULT, CW_USEDEFAULT, CW_USEDEFAULT, nullptr, nullptr, program, nullptr);
    if (!handle_) return false;
    place(handle_, first_place(handle_, game));
    input_.allow_typing(handle_, false);
    screen_.controls = controls();
    read_monitor();
    measure();
    SetWindowLongPtrW(handle_, GWLP_USERDATA, reinterpret_cast<LONG_PTR>(this));
    ShowWindow(handle_, SW_SHOWDEFAULT);
    PatBlt(GetDC(handle_), 0, 0, screen_.width, screen_.height, BLACKNESS); // Until the first frame.
    return true;
}

LRESULT Window::procedure(HWND window, UINT message, WPARAM word, LPARAM details) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (auto* self = reinterpret_cast<Window*>(GetWindowLongPtrW(window, GWLP_USERDATA))) {
        if (const std::optional<LRESULT> answer = self->handle(message, word, details)) return *answer;
    }
    return DefWindowProcW(window, message, word, details);
}

std::optional<LRESULT> Window::handle(UINT message, WPARAM word, LPARAM details) {
    if (message == WM_SYSKEYDOWN && word == VK_RETURN && (HIWORD(details) & KF_ALTDOWN)) {
        if ((HIWORD(details) & KF_REPEAT) == 0) toggle_full_screen();
        return 0;
    }
    if (input_.handle(handle_, message, word, details)) return 0;
    switch (message) {
        case WM_CLOSE: mailbox_.post({.kind = EventKind::quit}); return 0;
        case WM_PAINT: report_screen(); break; // The engine then draws again.
        case WM_SETFOCUS:
        case WM_KILLFOCUS: mailbox_.post({.kind = EventKind::focus, .on = message == WM_SETFOCUS}); break;
        case WM_SIZE:
            if (word != SIZE_MINIMIZED) measure();
            set_away(minimized_, word == SIZE_MINIMIZED);
            break;
        case WM_MOVE:
            if (MonitorFromWindow(handle_, MONITOR_DEFAULTTONEAREST) == monitor_) break;
            [[fallthrough]];
        case WM_DISPLAYCHANGE:
            read_monitor();
            if (windowed_) place(handle_, describe(monitor_).rcMonitor);
            report_screen();
            break;
        case WM_DPICHANGED:
            screen_.dpi = LOWORD(word);
            if (!windowed_)
                place(handle_, *reinterpret_cast<const RECT*>(details)); // NOLINT(performance-no-int-to-ptr)
            report_screen();
            return 0;
        case WM_POWERBROADCAST:
            if (word == PBT_APMSUSPEND || word == PBT_APMRESUMEAUTOMATIC) set_away(asleep_, word == PBT_APMSUSPEND);
            break;
        case WM_ENDSESSION: // The process may be ended as soon as this returns, so the saves come first.
            if (!word) break;
            mailbox_.post({.kind = EventKind::quit});
            for (const ULONGLONG limit = GetTickCount64() + 4000; GetTickCount64() < limit;) {
                HANDLE closing = closing_.get();
                if (MsgWaitForMultipleObjects(1, &closing, FALSE, 100, QS_SENDMESSAGE) == WAIT_OBJECT_0) break;
                MSG sent;
                PeekMessageW(&sent, nullptr, 0, 0, PM_NOREMOVE | PM_QS_SENDMESSAGE); // The game may be waiting on one.
            }
            return 0;
        case WM_SYSCOMMAND: // Alt or F10 would take the keys for a menu bar that is not there.
            if ((word & 0xfff0) == SC_KEYMENU && details != ' ') return 0;
            break;
        default: return serve(message, word);
    }
    return std::nullopt;
}

std::optional<LRESULT> Window::serve(UINT request, WPARAM word) {
    switch (request) {
        case typing_request: input_.allow_typing(handle_, word != 0); return 0;
        case url_request: {
            std::unique_lock lock(url_mutex_);
            const std::wstring url = std::exchange(url_, {});
            lock.unlock();
            if (!url.empty()) ShellExecuteW(handle_, L"open", url.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
            return 0;
        }
        case close_request:
            DestroyWindow(handle_);
            PostQuitMessage(0);
            return 0;
        default: return std::nullopt;
    }
}

void Window::measure() {
    RECT area{};
    GetClientRect(handle_, &area);
    screen_.width = clamp<int32_t>(area.right, 1, abi::max_image_side);
    screen_.height = clamp<int32_t>(area.bottom, 1, abi::max_image_side);
    screen_.safe = {0, 0, screen_.width, screen_.height};
    screen_.dpi = static_cast<float>(GetDpiForWindow(handle_));
    report_screen();
}

void Window::read_monitor() {
    monitor_ = MonitorFromWindow(handle_, MONITOR_DEFAULTTONEAREST);
    DEVMODEW mode{.dmSize = sizeof mode};
    EnumDisplaySettingsW(describe(monitor_).szDevice, ENUM_CURRENT_SETTINGS, &mode);
    // 0 and 1 mean "the default", and rates such as 59.94 are rounded down.
    const DWORD rate = mode.dmDisplayFrequency;
    screen_.refresh_rate = rate <= 1 ? 60 : rate % 12 == 11 ? rate + 1 : rate;
}

void Window::set_away(bool& cause, bool away) {
    const bool before = minimized_ || asleep_;
    cause = away;
    if (before != (minimized_ || asleep_)) mailbox_.post({.kind = before ? EventKind::resume : EventKind::suspend});
}

void Window::toggle_full_screen() {
    SetWindowLongPtrW(handle_, GWL_STYLE, GetWindowLongPtrW(handle_, GWL_STYLE) ^ frame_style);
    if (const std::optional<WINDOWPLACEMENT> before = std::exchange(windowed_, std::nullopt)) {
        SetWindowPlacement(handle_, &*before);
        SetWindowPos(handle_, nullptr, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED);
    } else {
        windowed_ = WINDOWPLACEMENT{.length = sizeof(WINDOWPLACEMENT)};
        GetWindowPlacement(handle_, &*windowed_);
        place(handle_, describe(monitor_).rcMonitor);
    }
}

} // namespace pipit::platform::win32
