#pragma once

#include "platform/win32/system.hpp"
// After windows.h.
#include <xinput.h>

#include "platform/common/session.hpp"

namespace pipit::platform::win32 {

/// XInput's four gamepads.
class Gamepads {
public:
    /// Tells `session` what has changed. Without the focus, nothing counts as pressed.
    void poll(Session& session, int64_t now, bool focused);
    void rumble(const abi::DeviceCommand& command);
    [[nodiscard]] bool any() const;

private:
    struct Pad {
        bool connected = false;
        XINPUT_GAMEPAD state{};
        std::optional<int64_t> rumble_ends;
    };

    static void report(Session& session, uint32_t id, const XINPUT_GAMEPAD& before, const XINPUT_GAMEPAD& after);

    Pad pads_[XUSER_MAX_COUNT];
    std::optional<int64_t> last_search_;
    uint32_t searched_ = 0; ///< The place that was last asked for a new gamepad.
};

} // namespace pipit::platform::win32
