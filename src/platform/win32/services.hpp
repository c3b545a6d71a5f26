#pragma once

#include "platform/win32/gamepads.hpp"
#include "platform/win32/window.hpp"

namespace pipit::platform::win32 {

/// The services that Windows has.
class Services {
public:
    Services(Window& window, Gamepads& gamepads, Log log);

    [[nodiscard]] abi::Ref<abi::DeviceApi> api();

private:
    void status(abi::DeviceStatus* out);
    void act(const abi::DeviceCommand* command);
    bool pasted(abi::Array<char>* out);
    void handles(NativeHandles* out);
    void refresh();
    [[nodiscard]] bool open_clipboard(uint32_t& tries) const;
    void try_to_copy();

    Window& window_;
    Gamepads& gamepads_;
    Log log_;
    abi::DeviceStatus status_;
    ULONGLONG stale_at_ = 0;
    Handle memory_watch_{CreateMemoryResourceNotification(LowMemoryResourceNotification)};
    bool memory_low_ = false;
    bool wants_awake_ = false;
    bool awake_ = false;
    // Another program may have the clipboard open, so each use is tried for some ticks.
    std::wstring to_copy_;
    uint32_t copy_tries_ = 0;
    uint32_t paste_tries_ = 0;
    std::string pasted_;
};

} // namespace pipit::platform::win32
