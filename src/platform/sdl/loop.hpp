#pragma once

#include "platform/common/desktop.hpp"
#include "platform/sdl/desk_services.hpp"
#include "platform/sdl/sound_device.hpp"
#include "platform/sdl/window.hpp"

namespace pipit::platform {

inline constexpr int64_t millisecond = 1'000'000;

/// Handles events until `play` wants its next frame, asleep in between.
template <class Play>
void wait_for_frame(const Run& run, Play& play, bool at_once) {
    for (;;) {
        SDL_Event event;
        while (SDL_PollEvent(&event)) play.handle(event);
        const int64_t wake = play.wake_time();
        if (play.over() || (at_once && !run.status().suspended)) return;
        if (wake == abi::EngineStatus::never) {
            SDL_WaitEvent(nullptr);
            continue;
        }
        const int64_t left = wake - steady_time();
        if (left < millisecond) return;
        SDL_WaitEventTimeout(nullptr, static_cast<int>(min<int64_t>(left / millisecond, 1000)));
    }
}

/// Takes a run to its end in a window. A `Play` stands between the two. It is made from them, says how large a `footer`
/// the window needs, can `handle` an event, and has a run's `frame`, `wake_time` and `over`.
template <class Play>
std::optional<Outcome> play_in_window(Run& run) {
    DeskServices services(run.log());
    run.facilities().offer(services.api());
    const std::unique_ptr<Window> window = Window::open(run, Play::footer(run));
    if (!window) return std::nullopt;

    const SoundDevice sound(run.speaker(), run.log());
    Play play(run, *window);
    do {
        window->check_context();
        const int64_t now = steady_time();
        const bool drawn = play.frame(now);
        if (drawn) window->show();
        window->show_services();
        wait_for_frame(run, play,
                       drawn && window->paces_frames() && frame_took_its_time(now, steady_time(), play.wake_time()));
    } while (!play.over());
    return run.finish();
}

} // namespace pipit::platform
