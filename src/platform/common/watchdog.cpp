#include "platform/common/watchdog.hpp"

#include <cstdlib>

namespace pipit::platform {

Watchdog::~Watchdog() {
    {
        const std::lock_guard lock(mutex_);
        done_ = true;
    }
    wake_.notify_one();
    thread_.join();
}

void Watchdog::watch() {
    // Waits are counted, and no clock is read, so that time spent stopped by Ctrl+Z or a debugger is only one of them.
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, std::chrono::seconds(1), [this] { return done_; })) {
        if (seconds_waited_++ < seconds_) continue;
        log_.error("after %u ticks, the game has not returned for %u s; look for an endless loop", ticks_.load(),
                   seconds_);
        std::_Exit(1);
    }
}

} // namespace pipit::platform
