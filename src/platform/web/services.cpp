#include "platform/web/services.hpp"

#include "platform/web/bridge.hpp"

using pipit::Pulse;
using pipit::abi::DeviceAction;

PIPIT_FROM_SCRIPT(device_status)
void script_device_status(uint32_t* services, uint8_t* battery_percent, uint8_t* charging, char* locale, size_t room);
PIPIT_FROM_SCRIPT(device_act)
void script_device_act(DeviceAction action, uint32_t target, float level, float light_level, float seconds,
                       const Pulse* pulses, uint32_t pulse_count, const char* text, uint32_t text_size);
// Each gives text, or null.
PIPIT_FROM_SCRIPT(give_pasted) void script_give_pasted();
PIPIT_FROM_SCRIPT(give_messages) void script_give_messages();

namespace pipit::platform::web {
namespace {

static_assert(sizeof(Pulse) == 2 * sizeof(float), "the script reads pulses as pairs");

void status(void* /*self*/, abi::DeviceStatus* out) {
    script_device_status(&out->services, &out->battery_percent, &out->charging, out->locale, sizeof out->locale - 1);
}

void act(void* /*self*/, const abi::DeviceCommand* command) {
    script_device_act(command->action, command->target, command->level, command->light_level, command->seconds,
                      command->pulses.data, command->pulses.count, command->text.data, command->text.count);
}

} // namespace

abi::Ref<abi::DeviceApi> Services::api() {
    static constexpr abi::DeviceApi table{.status = status,
                                          .act = act,
                                          .pasted = abi::thunk<&Services::pasted>,
                                          .messages = abi::thunk<&Services::messages>};
    return {&table, this};
}

bool Services::pasted(abi::Array<char>* out) {
    script_give_pasted();
    const bool answered = receive(pasted_);
    *out = abi::array_of(pasted_);
    return answered;
}

void Services::messages(abi::Array<char>* out) {
    script_give_messages();
    receive(messages_);
    *out = abi::array_of(messages_);
}

} // namespace pipit::platform::web
