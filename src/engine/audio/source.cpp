#include "engine/audio/source.hpp"

#include <algorithm>

namespace pipit::engine {

void Stream::start(Route route, uint32_t frame) {
    lent_.store(true, std::memory_order_relaxed);
    route_ = route;
    if (keeps_loop()) {
        int16_t* const channels[] = {kept_loop_[0], kept_loop_[1]};
        decoder_->seek(route.loop_start);
        decoder_->read(channels, route.end - route.loop_start);
    }
    decoder_->seek(next_frame_ = frame);
    samples_[0][0] = samples_[1][0] = 0;
    filled_ = 1;
}

Window Stream::window(uint32_t count) {
    while (filled_ < count) {
        const uint32_t frames = read(count - filled_);
        next_frame_ += frames;
        filled_ += frames;
    }
    return {samples_[0], samples_[1]};
}

uint32_t Stream::read(uint32_t most) {
    if (route_.loop && next_frame_ == route_.end) {
        next_frame_ = route_.loop_start;
        if (!keeps_loop()) decoder_->loop_back(next_frame_);
    }
    const uint32_t frames = route_.loop ? min(most, route_.end - next_frame_) : most;
    int16_t* const channels[] = {samples_[0] + filled_, samples_[1] + filled_};
    if (keeps_loop() && next_frame_ >= route_.loop_start) {
        for (size_t channel = 0; channel < 2; ++channel)
            std::copy_n(kept_loop_[channel] + (next_frame_ - route_.loop_start), frames, channels[channel]);
    } else {
        decoder_->read(channels, frames);
    }
    return frames;
}

void Stream::skip(uint32_t count) {
    filled_ -= count;
    for (int16_t* channel : samples_) std::memmove(channel, channel + count, filled_ * sizeof *channel);
}

Window Clip::window(Route route, uint32_t frame, uint32_t count, WindowSpace& space) const {
    const Window whole = {samples, samples + (channels - 1) * frames};
    if (frame > 0 && frame - 1 + count <= route.end) return {whole[0] + frame - 1, whole[1] + frame - 1};

    for (uint32_t channel = 0; channel < channels; ++channel) {
        int16_t* out = space[channel];
        int16_t* const out_end = out + count;
        if (frame == 0) *out++ = 0;
        for (uint32_t from = frame - (frame > 0); out < out_end && from < route.end;) {
            out = std::copy_n(whole[channel] + from, min(route.end - from, static_cast<uint32_t>(out_end - out)), out);
            from = route.loop ? route.loop_start : route.end;
        }
        std::fill(out, out_end, 0);
    }
    return {space[0], space[1]};
}

} // namespace pipit::engine
