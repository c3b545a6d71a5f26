#include "platform/sdl/desk_services.hpp"

#include <SDL.h>

#include <pipit/base/math.hpp>

namespace pipit::platform {
namespace {

using abi::DeviceAction;
using abi::service_bit;

/// Reading the battery costs several system calls.
constexpr uint64_t refresh_milliseconds = 10'000;

bool any_pad_rumbles() {
    for (int i = 0; i < SDL_NumJoysticks(); ++i) {
        SDL_GameController* pad = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(i));
        if (pad && SDL_GameControllerHasRumble(pad)) return true;
    }
    return false;
}

void rumble(const abi::DeviceCommand& command) {
    SDL_GameController* pad = SDL_GameControllerFromInstanceID(static_cast<SDL_JoystickID>(command.target));
    // To SDL, no time at all means for ever.
    const auto milliseconds = static_cast<uint32_t>(round_to_int(command.seconds * 1000));
    const auto motor = [&](float level) { return static_cast<uint16_t>(milliseconds > 0 ? level * 0xffff : 0); };
    if (pad) SDL_GameControllerRumble(pad, motor(command.level), motor(command.light_level), milliseconds);
}

} // namespace

DeskServices::~DeskServices() { SDL_free(clipboard_); }

abi::Ref<abi::DeviceApi> DeskServices::api() {
    static constexpr abi::DeviceApi table{.status = abi::thunk<&DeskServices::status>,
                                          .act = abi::thunk<&DeskServices::act>,
                                          .pasted = abi::thunk<&DeskServices::pasted>};
    return {&table, this};
}

void DeskServices::status(abi::DeviceStatus* out) {
    if (SDL_GetTicks64() >= stale_at_) refresh();
    *out = status_;
    if (any_pad_rumbles()) out->services |= service_bit(Service::rumble);
    // A desktop does not count the use of a gamepad as activity.
    awake_ || SDL_NumJoysticks() > 0 ? SDL_DisableScreenSaver() : SDL_EnableScreenSaver();
}

void DeskServices::act(const abi::DeviceCommand* command) {
    switch (command->action) {
        case DeviceAction::rumble: return rumble(*command);
        case DeviceAction::keep_awake: awake_ = command->target != 0; return;
        case DeviceAction::keyboard: return command->target != 0 ? SDL_StartTextInput() : SDL_StopTextInput();
        case DeviceAction::copy:
            if (SDL_SetClipboardText(command->text.data) != 0) log_.warning("cannot copy: %s", SDL_GetError());
            return;
        case DeviceAction::open_url:
            if (SDL_OpenURL(command->text.data) != 0) log_.warning("cannot open a URL: %s", SDL_GetError());
            return;
        default: return;
    }
}

bool DeskServices::pasted(abi::Array<char>* out) {
    SDL_free(clipboard_);
    clipboard_ = SDL_GetClipboardText();
    if (clipboard_) *out = {clipboard_, static_cast<uint32_t>(SDL_strlen(clipboard_))};
    return true;
}

void DeskServices::refresh() {
    if (stale_at_ == 0) {
        status_.services = service_bit(Service::keep_awake) | service_bit(Service::clipboard) |
                           service_bit(Service::open_url) | service_bit(Service::keyboard);
        SDL_Locale* locales = SDL_GetPreferredLocales();
        if (locales && locales->language && SDL_strlen(locales->language) <= 3 && SDL_strlen(locales->language) >= 2) {
            status_.services |= service_bit(Service::locale);
            SDL_snprintf(status_.locale, sizeof status_.locale, "%s%s%s", locales->language,
                         locales->country ? "-" : "", locales->country ? locales->country : "");
        }
        SDL_free(locales);
    }
    stale_at_ = SDL_GetTicks64() + refresh_milliseconds;

    int percent = -1;
    const SDL_PowerState power = SDL_GetPowerInfo(nullptr, &percent);
    const bool has_battery = percent >= 0 && power != SDL_POWERSTATE_UNKNOWN && power != SDL_POWERSTATE_NO_BATTERY;
    status_.services &= ~service_bit(Service::battery);
    if (has_battery) status_.services |= service_bit(Service::battery);
    status_.battery_percent = static_cast<uint8_t>(has_battery ? min(percent, 100) : 0);
    status_.charging = has_battery && power != SDL_POWERSTATE_ON_BATTERY;
}

} // namespace pipit::platform
