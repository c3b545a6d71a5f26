#include "engine/audio/mixer.hpp"

#include <algorithm>

namespace pipit::engine {
namespace {

/// The most that an order waits, beyond the pull that it arrives in: 21 ms.
constexpr int32_t max_wait = 1024;

int32_t frames_from(uint32_t earlier, uint32_t later) { return static_cast<int32_t>(later - earlier); }

} // namespace

bool Mixer::send(const MixerOrder& order) {
    if (sent_ - obeyed_.load(std::memory_order_acquire) == ring_size) return false;
    ring_[sent_++ % ring_size] = order;
    return true;
}

void Mixer::clear() {
    commit();
    clearing_.store(true, std::memory_order_release);
}

abi::Ref<abi::MixerApi> Mixer::api() {
    static constexpr abi::MixerApi table{.pull = abi::thunk<&Mixer::pull>, .reopen = abi::thunk<&Mixer::reopen>};
    return {&table, this};
}

void Mixer::pull(float* out, uint32_t frames) {
    pulls_.store(pulls() + 1, std::memory_order_relaxed);
    if (clearing()) drop_everything();
    set_clock(frames);
    while (frames > 0) {
        if (ready_first_ == ready_end_) {
            const uint32_t wanted = min(min(frames, mix_block), obey_due_orders());
            mix((wanted + mix_quantum - 1) / mix_quantum * mix_quantum);
        }
        const uint32_t count = min(frames, ready_end_ - ready_first_);
        out = std::copy_n(ready_ + 2 * ready_first_, 2 * count, out);
        ready_first_ += count;
        frames -= count;
    }
}

void Mixer::reopen() {
    for (Track& track : tracks_) track.fade_in();
    while (tail_count_ > 0) tails_[--tail_count_].cut();
    limiter_.clear();
    ready_first_ = ready_end_;
}

void Mixer::drop_everything() {
    const uint32_t end = committed_.load(std::memory_order_acquire);
    for (uint32_t next = obeyed_.load(std::memory_order_relaxed); next != end; ++next) {
        if (Stream* stream = ring_[next % ring_size].source.stream) stream->finish();
    }
    for (Track& track : tracks_) track.fade_out();
    obeyed_.store(end, std::memory_order_release);
    clearing_.store(false, std::memory_order_release);
}

/// Ticks and pulls keep different beats. To keep a rhythm even, the clock runs just far enough behind the ticks that
/// orders are seldom late: a late one sets it back, and it gains a millisecond a second.
void Mixer::set_clock(uint32_t frames) {
    clock_ += (clock_ % 1024 + frames) / 1024;
    seen_ = committed_.load(std::memory_order_acquire);
    const uint32_t next = obeyed_.load(std::memory_order_relaxed);
    if (next == seen_) return;
    const uint32_t oldest = ring_[next % ring_size].time;
    const uint32_t newest = ring_[(seen_ - 1) % ring_size].time;
    const int32_t longest = static_cast<int32_t>(frames) + max_wait;
    if (const int32_t wait = frames_from(clock_, oldest); wait < 0 || wait > longest) clock_ = oldest;
    if (frames_from(clock_, newest) > longest) clock_ = newest - static_cast<uint32_t>(longest);
}

uint32_t Mixer::obey_due_orders() {
    uint32_t next = obeyed_.load(std::memory_order_relaxed);
    int32_t wait = 0;
    for (; next != seen_ && (wait = frames_from(clock_, ring_[next % ring_size].time)) <= 0; ++next)
        obey(ring_[next % ring_size]);
    obeyed_.store(next, std::memory_order_release);
    return wait > 0 ? static_cast<uint32_t>(wait) : UINT32_MAX;
}

void Mixer::obey(const MixerOrder& order) {
    Track& track = tracks_[order.slot];
    if (order.kind == MixerOrder::Kind::tune) return track.tune(order.tuning);
    if (order.kind == MixerOrder::Kind::stop) return track.fade_out();
    if (track.playing()) {
        if (tail_count_ < std::size(tails_)) {
            tails_[tail_count_++] = track;
        } else {
            track.cut();
        }
    }
    track = Track(order.source, order.tuning);
}

void Mixer::mix(uint32_t frames) {
    ready_first_ = 0;
    ready_end_ = frames;
    clock_ += frames;
    if (tail_count_ == 0 && limiter_.at_rest() && std::ranges::none_of(tracks_, &Track::playing)) {
        std::fill_n(ready_, 2 * frames, 0);
        return;
    }
    std::fill_n(block_.left, frames, 0);
    std::fill_n(block_.right, frames, 0);
    for (Track& track : tracks_) {
        if (track.playing()) track.mix(kernel_, block_, frames, space_);
    }
    for (uint32_t i = tail_count_; i-- > 0;) {
        tails_[i].mix(kernel_, block_, frames, space_);
        if (!tails_[i].playing()) tails_[i] = tails_[--tail_count_];
    }
    for (uint32_t i = 0; i < frames; i += mix_quantum)
        limiter_.process(block_.left + i, block_.right + i, ready_ + 2 * i);
}

} // namespace pipit::engine
