#pragma once

#include <atomic>
#include <memory>

#include <pipit/base/log.hpp>

namespace pipit::platform {

class Background;

/// Ends the process, with an error and status 1, if a game stops returning from its functions.
class Watchdog {
public:
    Watchdog(uint32_t seconds, Log log);
    ~Watchdog();

    /// Says that the game has returned, and how many ticks it has done.
    void note_progress(uint64_t ticks) {
        ticks_ = static_cast<uint32_t>(ticks);
        seconds_waited_ = 0;
    }

private:
    std::atomic<uint32_t> ticks_ = 0;
    std::atomic<uint32_t> seconds_waited_ = 0;
    std::unique_ptr<Background> thread_;
};

} // namespace pipit::platform
