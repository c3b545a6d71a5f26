#include "platform/common/watchdog.hpp"

#include <cstdlib>

#include "platform/common/background.hpp"

namespace pipit::platform {

Watchdog::Watchdog(uint32_t seconds, Log log) {
    thread_ = std::make_unique<Background>([this, seconds, log](Background& thread) {
        // Waits are counted, and no clock is read, so that time spent stopped by Ctrl+Z or a debugger is only one.
        while (thread.rest(1000)) {
            if (seconds_waited_++ < seconds) continue;
            log.error("after %u ticks, the game has not returned for %u s; look for an endless loop", ticks_.load(),
                      seconds);
            std::_Exit(1);
        }
    });
}

Watchdog::~Watchdog() = default;

} // namespace pipit::platform
