#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include <pipit/abi/device.hpp>

namespace pipit {

struct Battery {
    int32_t percent = 100;
    bool charging = true; ///< On mains power.
};

/// A gamepad's two motors, each from 0 to 1.
struct Rumble {
    float seconds = 0.2f;
    float heavy = 1;
    float light = 1;
    int32_t player = 0;
};

/// The phone's services. A request takes effect after this tick, and does nothing where its service is absent.
class DeviceServices {
public:
    DeviceServices(abi::Ref<abi::DeviceRequestApi> api, const abi::DeviceStatus& status) : api_(api), status_(status) {}

    /// True if the device offers it now.
    [[nodiscard]] bool has(Service service) const { return status_.has(service); }

    /// One pulse, in place of any vibration that is playing.
    void vibrate(float seconds, float strength = 1) { vibrate({Pulse{seconds, strength}}); }
    /// Pulses one after another, in place of any vibration that is playing.
    void vibrate(std::span<const Pulse> pattern);
    /// The same for a list in braces.
    void vibrate(std::initializer_list<Pulse> pattern) { vibrate(std::span(pattern.begin(), pattern.size())); }
    /// Ends any vibration.
    void stop_vibration() { vibrate(std::span<const Pulse>()); }
    /// Shakes a player's gamepad, in place of any rumble that is playing.
    void rumble(const Rumble& rumble);

    /// Sets the screen's brightness from 0 to 1 while the game is in front. Nothing gives it back to the system.
    void set_brightness(std::optional<float> level);
    /// Keeps the screen from dimming while nobody touches it, or lets it again.
    void keep_awake(bool awake);
    /// Keeps the picture one way up however the device is held. `any` unlocks it.
    void lock_orientation(Orientation orientation);

    /// Full and charging where there is none.
    [[nodiscard]] Battery battery() const;
    /// How hot the device is.
    [[nodiscard]] Thermal thermal() const { return status_.thermal; }
    /// True in the tick after the system asks for memory back.
    [[nodiscard]] bool low_memory() const { return status_.low_memory != 0; }
    /// The player's language, such as "de" or "pt-BR"; empty if it is unknown. It lasts for this tick.
    [[nodiscard]] std::string_view locale() const;

    /// Puts text on the clipboard.
    void copy(std::string_view text) { send_text(abi::DeviceAction::copy, text); }
    /// Asks for the clipboard's text, which `pasted` gives in a later tick.
    void paste() { send({.action = abi::DeviceAction::paste}); }
    /// The answer to `paste`, in the tick in which it arrives, and for that long. It is empty if there is no text.
    [[nodiscard]] std::optional<std::string_view> pasted() const;
    /// Opens an https, http or mailto address outside the game.
    void open_url(std::string_view url) { send_text(abi::DeviceAction::open_url, url); }
    /// Offers text to the player's other apps.
    void share(std::string_view text) { send_text(abi::DeviceAction::share, text); }

    /// Asks for typed text, which `Input::typed` gives. A phone raises its keyboard.
    void show_keyboard(Keyboard keys = Keyboard::text) {
        send({.action = abi::DeviceAction::keyboard, .target = static_cast<uint32_t>(keys)});
    }
    /// Ends the typing.
    void hide_keyboard() { show_keyboard(Keyboard::hidden); }

private:
    friend class Native;

    void send(const abi::DeviceCommand& command);
    void send_text(abi::DeviceAction action, std::string_view text);

    abi::Ref<abi::DeviceRequestApi> api_;
    const abi::DeviceStatus& status_;
};

} // namespace pipit
