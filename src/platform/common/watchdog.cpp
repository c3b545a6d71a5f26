#include "platform/common/watchdog.hpp"

#include <cstdlib>

namespace pipit::platform {

void Watchdog::watch(Background& thread) {
    // Waits are counted, and no clock is read, so that time spent stopped by Ctrl+Z or a debugger is only one of them.
    while (thread.rest(1000)) {
        if (seconds_waited_++ < seconds_) continue;
        log_.error("after %u ticks, the game has not returned for %u s; look for an endless loop", ticks_.load(),
                   seconds_);
        std::_Exit(1);
    }
}

} // namespace pipit::platform
