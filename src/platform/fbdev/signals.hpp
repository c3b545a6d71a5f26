#pragma once

#include <signal.h>

#include <atomic>
#include <vector>

#include "platform/fbdev/display.hpp"

namespace pipit::platform::fbdev {

/// While it lasts, a request to stop is noted, and whatever else ends the process first restores the display.
/// A second request ends it too, in case the game is stuck. There can be one at a time.
class Signals {
public:
    explicit Signals(Display& display);
    Signals(const Signals&) = delete;
    ~Signals();

    [[nodiscard]] bool asked_to_stop() const { return asked_to_stop_; }

private:
    static constexpr int caught[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE,
                                     SIGSEGV, SIGSYS,  SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ, SIGTSTP};

    static void handle(int number);

    Display& display_;
    std::atomic<bool> asked_to_stop_ = false;
    struct sigaction before_[std::size(caught)]{};
    std::vector<std::byte> stack_; ///< For the handler, if the game has overrun its own.
    stack_t stack_before_{};
};

} // namespace pipit::platform::fbdev
