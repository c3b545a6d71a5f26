#include "engine/loop/frame_timer.hpp"

#include <algorithm>
#include <string_view>

namespace pipit::engine {
namespace {

float milliseconds(int64_t time) { return static_cast<float>(time) / 1e6f; }

} // namespace

void FrameTimer::name_renderer(const char* name) {
    stats_.renderer[std::string_view(name).copy(stats_.renderer, sizeof stats_.renderer - 1)] = 0;
}

void FrameTimer::count_frame(int64_t now) {
    const int64_t interval = now - std::exchange(last_frame_, now);
    if (!std::exchange(running_, true)) return;

    std::copy(stats_.frame_ms + 1, std::end(stats_.frame_ms), stats_.frame_ms);
    stats_.frame_ms[abi::FrameStats::history - 1] = milliseconds(interval);
    span_ += interval;
    ++frames_;
    if (span_ < 500'000'000) return;

    const auto frames = static_cast<float>(std::exchange(frames_, 0));
    const auto mean = [&](Work work) { return milliseconds(std::exchange(work_[work], 0)) / frames; };
    stats_.frames_per_second = 1000 * frames / milliseconds(std::exchange(span_, 0));
    stats_.tick_ms = mean(ticking);
    stats_.draw_ms = mean(drawing);
    stats_.render_ms = mean(rendering);
}

} // namespace pipit::engine
