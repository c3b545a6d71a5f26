#pragma once

// The phone's services. A game asks the engine, which checks each request and passes it on after the tick.

#include <pipit/abi/module.hpp>

namespace pipit {

/// Something that a device may offer. The list grows only at the end.
enum class Service : uint32_t {
    vibration,
    rumble,
    brightness,
    keep_awake,
    orientation_lock,
    battery,
    thermal,
    low_memory,
    locale,
    clipboard,
    open_url,
    share,
    messages,
    keyboard,
};

/// Which keys an on-screen keyboard offers.
enum class Keyboard : uint8_t { hidden, text, number, email };

enum class Orientation : uint8_t { any, portrait, landscape };

/// From `hot` on, the system slows the device down.
enum class Thermal : uint8_t { normal, warm, hot, critical };

/// One part of a vibration pattern.
struct Pulse {
    float seconds = 0;
    float strength = 1; ///< From 0, which is a pause, to 1.
};

/// The system's own objects, for calling other SDKs. Each is null where there is none, and all are in a replay.
struct NativeHandles {
    uint32_t size = sizeof(NativeHandles);
    void* window = nullptr;          ///< `HWND`; or `ANativeWindow*`, which comes and goes.
    void* java_vm = nullptr;         ///< `JavaVM*`.
    void* activity = nullptr;        ///< A `jobject`: a global reference to the `android.app.Activity`.
    void* native_activity = nullptr; ///< `ANativeActivity*`.
};

} // namespace pipit

namespace pipit::abi {

inline constexpr uint32_t service_count = static_cast<uint32_t>(Service::keyboard) + 1;
inline constexpr uint32_t max_pulses = 32;
/// For a pulse and for a rumble.
inline constexpr float max_vibration_seconds = 10;
/// In bytes, for the clipboard, a URL, what is shared and a message from the game.
inline constexpr uint32_t max_device_text = 65'536;

[[nodiscard]] constexpr uint32_t service_bit(Service service) { return 1u << static_cast<uint32_t>(service) % 32; }

/// Part of each `InputFrame`. A field whose service is absent is 0.
struct DeviceStatus {
    uint32_t services = 0; ///< A `service_bit` for each that exists.
    uint8_t battery_percent = 0;
    uint8_t charging = 0; ///< On mains power.
    Thermal thermal = Thermal::normal;
    uint8_t low_memory = 0; ///< Set once for each warning.
    char locale[23]{};      ///< Such as "pt-BR", filled up with zeros.
    uint8_t pasted = 0;     ///< Set by the engine, in the tick in which the clipboard's text arrives.

    [[nodiscard]] constexpr bool has(Service service) const { return (services & service_bit(service)) != 0; }
};

/// Each kind names the fields of `DeviceCommand` that it uses. The list grows only at the end.
enum class DeviceAction : uint32_t {
    vibrate,          ///< pulses, which replace the pattern that is playing; none stops it
    rumble,           ///< target, level (the heavy motor), light_level, seconds
    brightness,       ///< level; below 0 gives it back to the system
    keep_awake,       ///< target (0 or 1)
    lock_orientation, ///< target (an `Orientation`)
    copy,             ///< text
    paste,            ///< asks for the clipboard's text
    open_url,         ///< text
    share,            ///< text
    message,          ///< text, for the Java or JavaScript around the game
    keyboard,         ///< target (a `Keyboard`); `EventKind::text` is sent until it is hidden
};

/// The service that an action needs.
[[nodiscard]] constexpr Service service_for(DeviceAction action) {
    constexpr Service services[] = {Service::vibration,  Service::rumble,           Service::brightness,
                                    Service::keep_awake, Service::orientation_lock, Service::clipboard,
                                    Service::clipboard,  Service::open_url,         Service::share,
                                    Service::messages,   Service::keyboard};
    return services[static_cast<uint32_t>(action)];
}

/// What it points to lasts only for the call.
struct DeviceCommand {
    uint32_t size = sizeof(DeviceCommand);
    DeviceAction action = DeviceAction::vibrate;
    uint64_t tick = 0;   ///< The engine stamps it with the count of ticks so far, the one that asked included.
    uint32_t target = 0; ///< To rumble, a game names a player, and a platform gets its own number for the gamepad.
    float level = 0;     ///< From 0 to 1.
    float light_level = 0;
    float seconds = 0;
    Array<Pulse> pulses;
    Array<char> text; ///< A platform gets a zero after it, and none within it.
};

/// What the engine does for a game.
struct DeviceRequestApi {
    static constexpr InterfaceId id = InterfaceId::device_request;
    uint32_t size = sizeof(DeviceRequestApi);
    void (*request)(void* self, const DeviceCommand* command);
    /// The text that `DeviceStatus::pasted` announces. It lasts for this tick.
    void (*pasted)(void* self, Array<char>* out);
    /// The messages that came with this tick's input, each ended by a zero. They last for this tick.
    void (*messages)(void* self, Array<char>* out);
    void (*handles)(void* self, NativeHandles* out);
};

/// What a platform offers the engine. None of these may wait, and none is called in a replay.
struct DeviceApi {
    static constexpr InterfaceId id = InterfaceId::device;
    uint32_t size = sizeof(DeviceApi);
    /// Called before each tick, so it should only copy what is already known.
    void (*status)(void* self, DeviceStatus* out);
    /// The command's service exists, and its values are within their limits.
    void (*act)(void* self, const DeviceCommand* command);
    /// Called before each tick from a `paste` on, until it is true. The text is empty if there is none or the
    /// player refused, and lasts until the next call.
    bool (*pasted)(void* self, Array<char>* out);
    /// Called before each tick, but not before `start`. It hands over the messages that have arrived since the last
    /// call, in UTF-8, each ended by a zero. They last until the next call.
    void (*messages)(void* self, Array<char>* out) = [](void*, Array<char>*) {};
    /// Called before `start` and each tick. It fills in those that exist.
    void (*handles)(void* self, NativeHandles* out) = [](void*, NativeHandles*) {};
};

} // namespace pipit::abi
