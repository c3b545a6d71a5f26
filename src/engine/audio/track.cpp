#include "engine/audio/track.hpp"

namespace pipit::engine {

Track::Track(const TrackSource& source, const Tuning& tuning)
    : source_(source), tuning_(tuning), gains_(tuning.gains), frame_(source.first_frame), playing_(true) {
    if (source.fade_in) fade_in();
}

void Track::tune(const Tuning& tuning) {
    tuning_ = tuning;
    ramp_left_ = tuning.ramp;
}

void Track::fade_in() {
    gains_ = {};
    ramp_left_ = tuning_.ramp;
}

void Track::fade_out() {
    if (!std::exchange(stopping_, true)) tune({.step = tuning_.step});
}

void Track::cut() {
    if (playing_ && source_.stream) source_.stream->finish();
    playing_ = false;
}

void Track::mix(const MixKernel& kernel, MixBlock& out, uint32_t frames, WindowSpace& space) {
    for (uint32_t done = 0; done < frames && playing_ && (ramp_left_ > 0 || !tuning_.held);) {
        const uint32_t count = ramp_left_ > 0 ? min(ramp_left_, frames - done) : frames - done;
        mix_piece(kernel, out, done, count, space);
        move(count);
        done += count;
    }
}

void Track::mix_piece(const MixKernel& kernel, MixBlock& out, uint32_t first, uint32_t frames, WindowSpace& space) {
    const uint32_t count = samples_read(frames, tuning_.step);
    const Window window =
        source_.stream ? source_.stream->window(count) : source_.clip.window(source_.route, frame_, count, space);
    if (gains_ == Gains{} && tuning_.gains == Gains{}) return;

    const float per_frame = ramp_left_ > 0 ? 1 / static_cast<float>(ramp_left_) : 0;
    for (uint32_t channel = 0; channel < source_.clip.channels; ++channel) {
        MixPass pass{window[channel], fraction_, tuning_.step};
        for (size_t side = 0; side < 2; ++side) {
            float& gain = gains_[channel][side];
            pass.gains[side] = gain;
            pass.slopes[side] = (tuning_.gains[channel][side] - gain) * per_frame;
            gain += pass.slopes[side] * static_cast<float>(frames);
        }
        kernel.mix(pass, out, first, frames);
    }
}

void Track::move(uint32_t frames) {
    const uint32_t distance = fraction_ + frames * tuning_.step;
    fraction_ = distance % unit_step;
    frame_ += distance / unit_step;
    if (source_.stream) source_.stream->skip(distance / unit_step);
    ramp_left_ -= min(ramp_left_, frames);
    if (ramp_left_ == 0) {
        gains_ = tuning_.gains;
        if (stopping_) cut();
    }
    // The frame before this one is still heard, so it is that which wraps or ends.
    const Route& route = source_.route;
    if (frame_ <= route.end) return;
    if (!route.loop) return cut();
    frame_ = route.loop_start + (frame_ - 1 - route.loop_start) % (route.end - route.loop_start) + 1;
}

} // namespace pipit::engine
