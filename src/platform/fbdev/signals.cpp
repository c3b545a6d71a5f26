#include "platform/fbdev/signals.hpp"

#include <cstdlib>

namespace pipit::platform::fbdev {
namespace {

std::atomic<Signals*> signal_handler_state = nullptr;

} // namespace

Signals::Signals(Display& display) : display_(display), stack_(64 << 10) {
    signal_handler_state = this;
    const stack_t stack{.ss_sp = stack_.data(), .ss_size = stack_.size()};
    sigaltstack(&stack, &stack_before_);
    for (size_t i = 0; i < std::size(caught); ++i) {
        struct sigaction action{};
        action.sa_handler = &handle;
        action.sa_flags = SA_ONSTACK | SA_RESTART;
        sigaction(caught[i], nullptr, &before_[i]);
        if (before_[i].sa_handler != SIG_IGN) sigaction(caught[i], &action, nullptr); // As under nohup.
    }
    std::atexit([] {
        if (Signals* self = signal_handler_state) self->display_.restore();
    });
}

Signals::~Signals() {
    for (size_t i = 0; i < std::size(caught); ++i) sigaction(caught[i], &before_[i], nullptr);
    sigaltstack(&stack_before_, nullptr);
    signal_handler_state = nullptr;
}

void Signals::handle(int number) {
    Signals* self = signal_handler_state;
    // A stopped game would keep the screen from the shell that could resume it.
    if (!self || number == SIGTSTP) return;
    if ((number == SIGINT || number == SIGTERM || number == SIGHUP) && !self->asked_to_stop_.exchange(true)) return;

    self->display_.restore();
    for (size_t i = 0; i < std::size(caught); ++i) {
        if (caught[i] == number) sigaction(number, &self->before_[i], nullptr);
    }
    raise(number);
}

} // namespace pipit::platform::fbdev
