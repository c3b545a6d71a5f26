#pragma once

#include "engine/audio/limiter.hpp"
#include "engine/audio/track.hpp"

namespace pipit::engine {

/// What the game's thread tells the mixer.
struct MixerOrder {
    enum class Kind : uint16_t { start, tune, stop };

    Kind kind = Kind::stop;
    uint16_t slot = 0;
    uint32_t time = 0; ///< Its tick's, in frames. It wraps.
    Tuning tuning;
    TrackSource source; ///< For `start`.
};

/// Turns orders into sound. One thread sends and one pulls, or one does both. They share only a ring of orders and
/// a few atomic numbers, so neither ever waits, and nothing here allocates.
class Mixer {
public:
    explicit Mixer(const MixKernel& kernel = usable_mix_kernels().front()) : kernel_(kernel) {}

    // For the thread that sends.

    /// False if the ring is full.
    [[nodiscard]] bool send(const MixerOrder& order);
    /// Lets the mixer see what has been sent, all at once, so that the sounds of a tick start together.
    void commit() { committed_.store(sent_, std::memory_order_release); }
    /// Asks it to drop its orders and fade everything out. Send nothing more while `clearing`.
    void clear();
    [[nodiscard]] bool clearing() const { return clearing_.load(std::memory_order_acquire); }
    /// Changes whenever a device has pulled.
    [[nodiscard]] uint32_t pulls() const { return pulls_.load(std::memory_order_relaxed); }

    // For the thread that pulls: see `abi::MixerApi`.

    [[nodiscard]] abi::Ref<abi::MixerApi> api();
    void pull(float* out, uint32_t frames);
    void reopen();

private:
    /// Room for every voice to change in each of eight ticks.
    static constexpr uint32_t ring_size = 8 * abi::max_voices;

    void drop_everything();
    void set_clock(uint32_t frames);
    /// Obeys the orders that are due, and returns the frames until the next is.
    uint32_t obey_due_orders();
    void obey(const MixerOrder& order);
    void mix(uint32_t frames);

    MixBlock block_; ///< First, for its alignment.
    MixerOrder ring_[ring_size];
    uint32_t sent_ = 0;
    std::atomic<uint32_t> committed_ = 0;
    std::atomic<bool> clearing_ = false;
    std::atomic<uint32_t> obeyed_ = 0;
    std::atomic<uint32_t> pulls_ = 0;

    const MixKernel& kernel_;
    uint32_t seen_ = 0;  ///< `committed_`, as this pull began.
    uint32_t clock_ = 0; ///< The time of the orders that the next frame belongs to.
    Track tracks_[abi::max_voices];
    Track tails_[abi::max_voices]; ///< Tracks that have lost their slot, and are fading or ringing out.
    uint32_t tail_count_ = 0;
    WindowSpace space_;
    Limiter limiter_;
    float ready_[2 * mix_block]; ///< Mixed, and waiting to be pulled.
    uint32_t ready_first_ = 0;
    uint32_t ready_end_ = 0;
};

} // namespace pipit::engine
