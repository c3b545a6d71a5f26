#pragma once

#include "platform/common/link/simulated_network.hpp"
#include "platform/common/program.hpp"
#include "platform/common/watchdog.hpp"

namespace pipit::platform {

/// Several runs of one game, each on a device of its own, on one simulated network and under one script.
///
/// A match holds a game's ticks back and sets their count, so the script's clock is the time that has passed, in ticks,
/// less the time that it has waited for something.
class Party {
public:
    /// Null on failure, after logging why. The plan's recording, sound and film are of the first player's side.
    [[nodiscard]] static std::unique_ptr<Party> open(RunPlan plan, const Run::Setup& setup);
    Party(const Party&) = delete;
    ~Party();

    [[nodiscard]] const RunPlan& plan() const { return plan_; }
    [[nodiscard]] Log log() const { return setup_.log; }
    [[nodiscard]] size_t size() const { return sides_.size(); }
    [[nodiscard]] Run& side(size_t player);
    [[nodiscard]] const link::Conditions& conditions() const { return network_.conditions; }
    /// True while a partition keeps a player from those who were not named in it.
    [[nodiscard]] bool cut_off(size_t player) const;
    void cut_off(size_t player, bool cut);

    void start(int64_t now);
    /// Plays the steps and the frames that are due. It has a bit for each side that has a new picture.
    uint32_t frame(int64_t now);
    /// When to call `frame` next.
    [[nodiscard]] int64_t wake_time() const;
    /// True when the script or any side has ended.
    [[nodiscard]] bool over() const;
    /// It has a line for each side. The first player's is last, and is as a lone run's.
    [[nodiscard]] Outcome finish();
    /// Starts, plays to the end on a virtual clock, and finishes.
    [[nodiscard]] Outcome simulate();
    /// Saves every side's last picture in one PNG. A failure is logged, and fails the run.
    void save_picture(const std::string& path);

private:
    struct Side;

    Party(RunPlan plan, const Run::Setup& setup);
    [[nodiscard]] RunPlan plan_for(size_t player) const;
    /// Plays the steps that are due, up to one that is waited for.
    void play_steps(int64_t now);
    /// False if it is to be tried again a tick later.
    [[nodiscard]] bool play(const Step& step, int64_t now);
    [[nodiscard]] int64_t time_of_next_tick() const;

    RunPlan plan_;
    Run::Setup setup_;
    link::SimulatedNetwork network_;
    std::vector<std::unique_ptr<Side>> sides_;
    std::optional<Watchdog> watchdog_;
    std::span<const Step> steps_; ///< Those yet to be played.
    uint32_t tick_rate_ = 1;
    int64_t began_ = 0;
    uint64_t ticks_ = 0; ///< Since it began.
    uint64_t clock_ = 0;
    std::optional<uint64_t> waited_; ///< Set while an expectation has stopped the clock.
    bool failed_ = false;
};

/// Prints how a party ended, and gives the exit status.
[[nodiscard]] int report(const Outcome& outcome);
/// A `PlayParty` for a host with no window.
[[nodiscard]] int simulate_party(const RunPlan& plan, const Run::Setup& setup);

} // namespace pipit::platform
