#include "platform/web/bridge.hpp"

PIPIT_FROM_SCRIPT(given_size) int32_t script_given_size();
PIPIT_FROM_SCRIPT(take_given) void script_take_given(char* bytes);

namespace pipit::platform::web {

bool receive(Buffer<char>& bytes) {
    const int32_t size = script_given_size();
    const size_t count = size < 0 ? 0 : static_cast<size_t>(size);
    bytes.clear();
    bytes.reserve(count + 1);
    script_take_given(bytes.extend(count));
    *bytes.end() = 0;
    return size >= 0;
}

} // namespace pipit::platform::web
