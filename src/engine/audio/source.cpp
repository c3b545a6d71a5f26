#include "engine/audio/source.hpp"

#include <algorithm>

namespace pipit::engine {

void Stream::start(Route route, uint32_t frame) {
    lent_.store(true, std::memory_order_relaxed);
    route_ = route;
    decoder_->seek(next_frame_ = frame);
    samples_[0][0] = samples_[1][0] = 0;
    filled_ = 1;
}

Window Stream::window(uint32_t count) {
    while (filled_ < count) {
        if (route_.loop && next_frame_ == route_.end) decoder_->loop_back(next_frame_ = route_.loop_start);
        const uint32_t frames = route_.loop ? min(count - filled_, route_.end - next_frame_) : count - filled_;
        int16_t* const channels[] = {samples_[0] + filled_, samples_[1] + filled_};
        decoder_->read(channels, frames);
        next_frame_ += frames;
        filled_ += frames;
    }
    return {samples_[0], samples_[1]};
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
