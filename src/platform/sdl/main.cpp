// The desktop platform: a window, through SDL2.

#include "platform/common/desktop.hpp"
#include "platform/common/program.hpp"
#include "platform/posix/posix_disk.hpp"
#include "platform/sdl/desk_services.hpp"
#include "platform/sdl/events.hpp"
#include "platform/sdl/sound_device.hpp"

namespace pipit::platform {
namespace {

constexpr int64_t millisecond = 1'000'000;

/// Handles events until the run wants its next frame, asleep in between.
void wait(Run& run, Events& events, bool at_once) {
    for (;;) {
        SDL_Event event;
        while (SDL_PollEvent(&event)) events.handle(event);
        const int64_t wake = run.wake_time();
        if (run.over() || (at_once && !run.status().suspended)) return;
        if (wake == abi::EngineStatus::never) {
            SDL_WaitEvent(nullptr);
            continue;
        }
        const int64_t left = wake - steady_time();
        if (left < millisecond) return;
        SDL_WaitEventTimeout(nullptr, static_cast<int>(min<int64_t>(left / millisecond, 1000)));
    }
}

std::optional<Outcome> play(Run& run) {
    DeskServices services(run.log());
    run.facilities().offer(services.api());
    const std::unique_ptr<Window> window = Window::open(run);
    if (!window) return std::nullopt;
    if (!run.packaged()) run.log().info("Keys: %s", Events::help);
    if (run.plan().device) run.log().info("%s", Events::device_help);

    const SoundDevice sound(run.speaker(), run.log());
    Events events(run, *window);
    do {
        window->check_context();
        const int64_t now = steady_time();
        const bool drawn = run.frame(now);
        if (drawn) window->show();
        window->show_services();
        wait(run, events, drawn && window->paces_frames() && frame_took_its_time(now, steady_time(), run.wake_time()));
    } while (!run.over());
    return run.finish();
}

} // namespace
} // namespace pipit::platform

int main(int argc, char** argv) {
    pipit::platform::PosixDisk disk(pipit::platform::user_data_folder());
    return pipit::platform::run_program(
        {argv, argv + argc},
        {.create_host = &pipit_host_create, .release_host = &pipit_host_release, .headless = false, .disk = &disk},
        &pipit::platform::play);
}
