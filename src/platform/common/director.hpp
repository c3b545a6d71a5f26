#pragma once

#include <cstdint>

namespace pipit::platform {

class Run;

/// All that a `Run` does only for a test: it plays the script, checks what that expects, and keeps watch.
class Director {
public:
    virtual ~Director() = default;

    /// Call it once the game has started.
    virtual void start() = 0;
    /// Call it after a hot reload has replaced the engine.
    virtual void meet_game() = 0;
    /// Plays the steps that are due. Call it before each tick and after the last. False if this frame is dropped.
    [[nodiscard]] virtual bool play(int64_t now) = 0;
    /// In a party, which keeps the time: plays the next step. False if that is an expectation which, after `waited`
    /// ticks, does not hold yet.
    [[nodiscard]] virtual bool play_next(int64_t now, uint64_t waited) = 0;
    /// True if it has had the game draw this frame, which is not to be rendered.
    [[nodiscard]] virtual bool draw_unseen() = 0;
    /// When the next frame is due.
    [[nodiscard]] virtual int64_t wake_time() const = 0;
    /// True once the script has no more steps.
    [[nodiscard]] virtual bool done() const = 0;
    virtual void finish() = 0;
};

} // namespace pipit::platform

/// A director for a run whose engine has yet to open, or null if it needs none. A package has its own, in
/// package_data.cpp, which always gives null.
extern "C" pipit::platform::Director* pipit_new_director(pipit::platform::Run* run);
