#pragma once

#include <pipit/abi/game.hpp>

namespace pipit::engine {

/// Gathers the overlay's figures. Times are in nanoseconds.
class FrameTimer {
public:
    enum Work { ticking, drawing, rendering };

    void name_renderer(const char* name);
    void add(Work work, int64_t time) { work_[work] += time; }
    /// Counts a frame that was drawn at `now`.
    void count_frame(int64_t now);
    /// The time before the next frame will not count as a frame's.
    void stop() { running_ = false; }

    [[nodiscard]] abi::FrameStats& stats() { return stats_; }

private:
    abi::FrameStats stats_;
    int64_t work_[3]{};
    int64_t last_frame_ = 0;
    int64_t span_ = 0; ///< Of the frames since the means were last worked out.
    int32_t frames_ = 0;
    bool running_ = false;
};

} // namespace pipit::engine
