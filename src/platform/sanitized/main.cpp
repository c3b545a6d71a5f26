// The simulator that `pipit torture` links with a game and the sanitizers' runtime:
//
//     PROGRAM MILLISECONDS --plan FILE
//
// A frame that takes more processor time than that is a hang, however busy the machine is; 0 allows any. Whatever ends
// a run early, it prints `torture: clock N`, which is how far the script had come. At the end of each round of a script
// it prints `heap: N`, the mean of the bytes in use.

#include <execinfo.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>

#include "platform/sim/party.hpp"

extern "C" {
void __sanitizer_set_death_callback(void (*callback)()); // NOLINT(readability-identifier-naming)
size_t __sanitizer_get_current_allocated_bytes();        // NOLINT(readability-identifier-naming)
void __sanitizer_print_stack_trace();                    // NOLINT(readability-identifier-naming)
}

namespace pipit::platform {
namespace {

struct {
    std::atomic<uint64_t> clock = 0;
    long patience = 0;
    std::atomic<int> looks = 0; ///< At a game that is past its patience.
    uint64_t beats = 0;         ///< In this round.
    uint64_t heap = 0;          ///< The sum of its samples.
} signal_handler_state;

/// It takes no lock and no memory, since the game may have been stopped anywhere.
void say(const char* line) { [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line, std::strlen(line)); }

void say_clock() {
    char line[64];
    std::snprintf(line, sizeof line, "torture: clock %llu\n",
                  static_cast<unsigned long long>(signal_handler_state.clock));
    say(line);
}

void set_alarm(long milliseconds) {
    const itimerval timer{.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

void report_hang(int /*signal*/) {
    // Pipit's own code has no unwind tables, so a stack that ends there would not name the game's function.
    constexpr int most_looks = 50;
    constexpr int with_a_caller = 5; // The sanitizer's `backtrace`, this, the system's and the one that was stopped.
    void* frames[with_a_caller];
    if (backtrace(frames, with_a_caller) < with_a_caller && ++signal_handler_state.looks < most_looks)
        return set_alarm(1);
    say("error: the game has not returned; look for an endless loop. It is here:\n");
    __sanitizer_print_stack_trace();
    say_clock();
    _exit(1);
}

constexpr uint64_t beats_per_sample = 512;

void end_round() {
    const uint64_t samples = std::exchange(signal_handler_state.beats, 0) / beats_per_sample;
    const uint64_t heap = std::exchange(signal_handler_state.heap, 0);
    if (samples > 0) std::fprintf(stderr, "heap: %llu\n", static_cast<unsigned long long>(heap / samples));
}

void heartbeat(uint64_t clock) {
    if (signal_handler_state.clock.exchange(clock) > clock) end_round();
    if (++signal_handler_state.beats % beats_per_sample == 0)
        signal_handler_state.heap += __sanitizer_get_current_allocated_bytes();
    set_alarm(signal_handler_state.patience);
}

} // namespace
} // namespace pipit::platform

int main(int argc, char** argv) {
    using namespace pipit::platform;
    if (argc < 2) return 2;
    signal_handler_state.patience = std::strtol(argv[1], nullptr, 10);
    __sanitizer_set_death_callback(&say_clock);
    void* frame = nullptr;
    backtrace(&frame, 1);               // Its first call loads a library, which a signal handler must not.
    std::signal(SIGPROF, &report_hang); // NOLINT(bugprone-signal-handler)
    heartbeat(0);
    const int status =
        run_program({argv + 1, argv + argc},
                    {.create_host = &pipit_host_create, .release_host = &pipit_host_release, .heartbeat = &heartbeat},
                    nullptr, &simulate_party);
    set_alarm(0); // The search for leaks comes next.
    end_round();
    return status;
}
