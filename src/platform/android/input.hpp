#pragma once

#include <android/input.h>

#include "platform/android/java.hpp"
#include "platform/common/session.hpp"

namespace pipit::platform::android {

/// Turns Android's input into the engine's events. The session must have started, except for `find_devices`.
class Input {
public:
    explicit Input(Session& session) : session_(session) {}

    /// False leaves the event to the system, as for the volume and media keys, and for characters while `typing`.
    [[nodiscard]] bool handle(const AInputEvent* event, bool typing);
    /// Presses and releases Back.
    void back();
    /// Forgets where the gamepads' axes are, as the engine does when the game loses focus.
    void let_go();

    /// Looks at what is attached now.
    void find_devices(const Java& java);
    /// Tells the engine of the gamepads among them.
    void announce_pads();
    void remove_device(int32_t id);
    /// `abi::Controls` bits.
    [[nodiscard]] uint32_t controls() const { return controls_; }
    [[nodiscard]] bool can_rumble() const { return can_rumble_; }

private:
    struct Pad {
        int32_t id;
        float axes[8]; ///< By `PadAxis`, and then the hat's two.
    };

    [[nodiscard]] bool key(const AInputEvent* event, bool typing);
    void touch(const AInputEvent* event);
    void mouse(const AInputEvent* event);
    void sticks(const AInputEvent* event);
    Pad& pad(int32_t id);
    template <class Code>
    void press(abi::EventKind kind, Code code, bool down, int32_t device = 0) {
        session_.send(
            {.kind = kind, .id = static_cast<uint32_t>(device), .code = static_cast<uint32_t>(code), .on = down});
    }

    Session& session_;
    Buffer<Pad> pads_;
    int32_t mouse_buttons_ = 0;
    uint32_t controls_ = 0;
    bool can_rumble_ = false;
};

/// The `android.os.Vibrator` of an input device, or null if it has none.
[[nodiscard]] jobject vibrator_of_device(const Java& java, int32_t id);

} // namespace pipit::platform::android
