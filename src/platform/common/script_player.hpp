#pragma once

#include <pipit/abi/engine.hpp>

#include "platform/common/plan.hpp"

namespace pipit::platform {

/// Keeps a script's time. Its clock is the game's ticks, plus the ticks for which the script suspends the game.
class ScriptPlayer {
public:
    /// `steps` must outlive this.
    ScriptPlayer(std::span<const Step> steps, uint32_t tick_rate) : steps_(steps), tick_rate_(tick_rate) {}

    [[nodiscard]] bool done() const { return steps_.empty(); }
    /// Takes the next step if it is due, with the game at `ticks` and the platform's clock at `now`.
    [[nodiscard]] const Step* take(uint64_t ticks, int64_t now);
    /// The game's tick at which the next step is due.
    [[nodiscard]] uint64_t next_tick() const;
    /// When the next step is due, if the script has suspended the game at `ticks`; otherwise never.
    [[nodiscard]] int64_t wake_time(uint64_t ticks) const;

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
    uint64_t skipped_ = 0;
    std::optional<int64_t> waiting_since_; ///< Set while the script has the game suspended.
    std::vector<Finger> fingers_;
};

} // namespace pipit::platform
