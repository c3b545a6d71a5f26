#pragma once

#include <atomic>

#include <pipit/base/log.hpp>

#include "platform/common/background.hpp"

namespace pipit::platform {

/// Ends the process, with an error and status 1, if a game stops returning from its functions.
class Watchdog {
public:
    Watchdog(uint32_t seconds, Log log)
        : seconds_(seconds), log_(log), thread_([this](Background& thread) { watch(thread); }) {}

    /// Says that the game has returned, and how many ticks it has done.
    void note_progress(uint64_t ticks) {
        ticks_ = static_cast<uint32_t>(ticks);
        seconds_waited_ = 0;
    }

private:
    void watch(Background& thread);

    uint32_t seconds_;
    Log log_;
    std::atomic<uint32_t> ticks_ = 0;
    std::atomic<uint32_t> seconds_waited_ = 0;
    Background thread_;
};

} // namespace pipit::platform
