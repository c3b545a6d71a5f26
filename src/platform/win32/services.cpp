#include "platform/win32/services.hpp"

namespace pipit::platform::win32 {
namespace {

using abi::DeviceAction;
using abi::service_bit;

constexpr ULONGLONG refresh_milliseconds = 2000;
constexpr uint32_t clipboard_tries = 30;

/// Other programs expect Windows' line ends.
std::wstring with_returns(std::wstring_view text) {
    std::wstring lines;
    for (const wchar_t unit : text) {
        if (unit == L'\n' && !lines.ends_with(L'\r')) lines += L'\r';
        lines += unit;
    }
    return lines;
}

} // namespace

Services::Services(Window& window, Gamepads& gamepads, Log log) : window_(window), gamepads_(gamepads), log_(log) {
    status_.services = service_bit(Service::keep_awake) | service_bit(Service::clipboard) |
                       service_bit(Service::open_url) | service_bit(Service::keyboard) |
                       service_bit(Service::low_memory);
    // The language that Windows is shown in, and not the one of its dates and numbers.
    wchar_t names[1024];
    ULONG count = 0;
    ULONG size = std::size(names);
    if (!GetUserPreferredUILanguages(MUI_LANGUAGE_NAME, &count, names, &size) || count == 0) return;
    status_.services |= service_bit(Service::locale);
    to_utf8(names).copy(status_.locale, sizeof status_.locale - 1);
}

abi::Ref<abi::DeviceApi> Services::api() {
    static constexpr abi::DeviceApi table{.status = abi::thunk<&Services::status>,
                                          .act = abi::thunk<&Services::act>,
                                          .pasted = abi::thunk<&Services::pasted>,
                                          .handles = abi::thunk<&Services::handles>};
    return {&table, this};
}

void Services::status(abi::DeviceStatus* out) {
    if (GetTickCount64() >= stale_at_) refresh();
    if (copy_tries_ > 0) try_to_copy();
    *out = status_;
    status_.low_memory = 0;
    if (gamepads_.any()) out->services |= service_bit(Service::rumble);
    // Windows does not count the use of a gamepad as activity.
    if (const bool awake = wants_awake_ || gamepads_.any(); std::exchange(awake_, awake) != awake)
        SetThreadExecutionState(ES_CONTINUOUS | (awake ? ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED : 0));
}

void Services::act(const abi::DeviceCommand* command) {
    const std::string_view text(command->text.data, command->text.count);
    switch (command->action) {
        case DeviceAction::rumble: return gamepads_.rumble(*command);
        case DeviceAction::keep_awake: wants_awake_ = command->target != 0; return;
        case DeviceAction::keyboard: return window_.allow_typing(command->target != 0);
        case DeviceAction::open_url: return window_.open_url(text);
        case DeviceAction::paste: paste_tries_ = clipboard_tries; return;
        case DeviceAction::copy:
            to_copy_ = with_returns(to_wide(text));
            copy_tries_ = clipboard_tries;
            return try_to_copy();
        default: return;
    }
}

bool Services::pasted(abi::Array<char>* out) {
    if (copy_tries_ > 0) return false;
    if (!open_clipboard(paste_tries_)) return paste_tries_ == 0;
    HANDLE memory = GetClipboardData(CF_UNICODETEXT);
    if (const auto* text = memory ? static_cast<const wchar_t*>(GlobalLock(memory)) : nullptr) {
        // What is longer than this would be cut anyway, even if every other unit were a return.
        const size_t most = min<size_t>(GlobalSize(memory) / sizeof *text, 2 * abi::max_device_text + 2);
        pasted_ = to_utf8({text, wcsnlen(text, most)});
        GlobalUnlock(memory);
        std::erase(pasted_, '\r');
        *out = abi::array_of(pasted_);
    }
    CloseClipboard();
    return true;
}

void Services::handles(NativeHandles* out) { out->window = window_.handle(); }

void Services::refresh() {
    stale_at_ = GetTickCount64() + refresh_milliseconds;
    SYSTEM_POWER_STATUS power{};
    const bool has_battery = GetSystemPowerStatus(&power) && (power.BatteryFlag & BATTERY_FLAG_NO_BATTERY) == 0 &&
                             power.BatteryLifePercent <= 100;
    status_.services &= ~service_bit(Service::battery);
    if (has_battery) status_.services |= service_bit(Service::battery);
    status_.battery_percent = has_battery ? power.BatteryLifePercent : 0;
    status_.charging = has_battery && power.ACLineStatus == AC_LINE_ONLINE;

    BOOL low = FALSE;
    QueryMemoryResourceNotification(memory_watch_.get(), &low);
    status_.low_memory = !std::exchange(memory_low_, low != FALSE) && low;
}

bool Services::open_clipboard(uint32_t& tries) const {
    const bool opened = OpenClipboard(window_.handle());
    tries = opened || tries == 0 ? 0 : tries - 1;
    if (!opened && tries == 0) log_.warning("another program is keeping the clipboard");
    return opened;
}

void Services::try_to_copy() {
    if (!open_clipboard(copy_tries_)) return;
    const size_t size = (to_copy_.size() + 1) * sizeof(wchar_t);
    HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, size);
    if (void* place = memory ? GlobalLock(memory) : nullptr) {
        std::memcpy(place, to_copy_.c_str(), size);
        GlobalUnlock(memory);
        if (!EmptyClipboard() || !SetClipboardData(CF_UNICODETEXT, memory)) GlobalFree(memory);
    }
    CloseClipboard();
}

} // namespace pipit::platform::win32
