#pragma once

#include "platform/sdl/window.hpp"

namespace pipit::platform {

/// Turns SDL's events into the engine's, as the emulated device would make them, and obeys the simulator's keys.
class Events {
public:
    static constexpr char help[] =
        "F3 frame times, F5 rotate, F6 fold, F7 suspend and resume, F8 renderer, F9 lose the GL context, F12 "
        "screenshot, Ctrl+drag pinch";
    static constexpr char device_help[] = "F10 battery, Shift+F10 heat, F11 low memory, Shift+F11 full disk";

    Events(Run& run, Window& window) : run_(run), window_(window) {}

    void handle(const SDL_Event& event);

private:
    void window_event(const SDL_WindowEvent& event);
    void key(const SDL_KeyboardEvent& event);
    void type(uint32_t character) { run_.send({.kind = abi::EventKind::text, .code = character}); }
    [[nodiscard]] bool simulator_key(const SDL_KeyboardEvent& event);
    [[nodiscard]] bool device_key(const SDL_Keysym& key);
    void screenshot();
    void mouse_button(const SDL_MouseButtonEvent& event);
    void mouse_move(int x, int y);
    void drag(abi::EventKind kind);
    void finger(abi::EventKind kind, const SDL_TouchFingerEvent& event);
    void pad_button(const SDL_ControllerButtonEvent& event);
    [[nodiscard]] bool device_has(uint32_t controls) const { return (run_.model().device().controls & controls) != 0; }

    Run& run_;
    Window& window_;
    Vec2 mouse_;           ///< In the screen's pixels.
    uint32_t fingers_ = 0; ///< How many the mouse is holding down: two for a pinch.
};

} // namespace pipit::platform
