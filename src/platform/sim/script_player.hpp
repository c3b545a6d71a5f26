#pragma once

#include <pipit/abi/engine.hpp>

#include "platform/common/plan.hpp"

namespace pipit::platform {

/// Keeps a script's time. Its clock is the game's ticks, plus the ticks for which the script suspends the game or drops
/// its frames, less those for which it waits for something.
class ScriptPlayer {
public:
    /// `steps` must outlive this. No suspension lasts more than `longest_wait` seconds from one step to the next.
    ScriptPlayer(std::span<const Step> steps, uint32_t tick_rate, uint32_t longest_wait)
        : steps_(steps), tick_rate_(tick_rate), longest_wait_(longest_wait) {}

    [[nodiscard]] uint64_t clock() const { return clock_; }
    /// The steps that have yet to be taken.
    [[nodiscard]] std::span<const Step> left() const { return steps_; }
    /// Moves the clock on.
    void pass(uint64_t ticks) { clock_ += ticks; }
    /// The next step if it is due, with the platform's clock at `now`.
    [[nodiscard]] const Step* due(int64_t now);
    /// Moves on from the step that is due.
    void take(int64_t now);
    /// When the next step is due, if the script has suspended the game; otherwise never.
    [[nodiscard]] int64_t wake_time() const;
    /// That many ticks in nanoseconds.
    [[nodiscard]] int64_t time_of(uint64_t ticks) const;

    /// The event that a step of input, focus, suspension or quitting stands for.
    [[nodiscard]] abi::Event event_for(const Step& step, const abi::EngineStatus& status, Tool tool);

private:
    struct Finger {
        uint32_t id;
        Vec2 position;
    };

    [[nodiscard]] Vec2& position_of(uint32_t finger);

    std::span<const Step> steps_;
    uint32_t tick_rate_;
    uint32_t longest_wait_;
    uint64_t clock_ = 0;
    std::optional<int64_t> waiting_since_; ///< Set while the script has the game suspended.
    std::vector<Finger> fingers_;
};

} // namespace pipit::platform
