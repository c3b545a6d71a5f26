#pragma once

#include <atomic>

#include "engine/audio/kernels.hpp"
#include "formats/sound/sound.hpp"

namespace pipit::engine {

/// The frames that a voice goes through: up to `end`, and then round its loop or into silence.
struct Route {
    uint32_t loop_start = 0;
    uint32_t end = 0;
    bool loop = false;
};

/// A stretch of each channel of a sound.
using Window = std::array<const int16_t*, 2>;
using WindowSpace = int16_t[2][max_samples_read];

/// A sound that is decoded as it plays. The game's thread starts it, and lends it to the mixer until `finish`.
class Stream {
public:
    Stream(uint32_t sound, std::unique_ptr<formats::SoundDecoder> decoder)
        : sound_(sound), decoder_(std::move(decoder)) {}

    [[nodiscard]] uint32_t sound() const { return sound_; }
    [[nodiscard]] bool idle() const { return !lent_.load(std::memory_order_acquire); }
    void start(Route route, uint32_t frame);
    void finish() { lent_.store(false, std::memory_order_release); }

    /// `count` frames, from the one before the next to be played.
    Window window(uint32_t count);
    /// Passes over frames of the last window.
    void skip(uint32_t count);

private:
    /// A loop of up to this many frames is decoded once, since a seek for each lap would take longer than the lap.
    static constexpr uint32_t longest_kept_loop = 128;

    [[nodiscard]] bool keeps_loop() const { return route_.loop && route_.end - route_.loop_start <= longest_kept_loop; }
    /// Adds from one to `most` frames to the window.
    uint32_t read(uint32_t most);

    uint32_t sound_;
    std::unique_ptr<formats::SoundDecoder> decoder_;
    std::atomic<bool> lent_ = false;
    Route route_;
    uint32_t next_frame_ = 0; ///< The decoder's.
    uint32_t filled_ = 0;
    WindowSpace samples_{};
    int16_t kept_loop_[2][longest_kept_loop]{};
};

/// A sound that is all in memory.
struct Clip {
    const int16_t* samples = nullptr; ///< One channel after the other.
    uint32_t frames = 0;
    uint32_t channels = 1;

    /// `count` frames along `route`, from the one before `frame`. Only near an end are they copied, into `space`.
    Window window(Route route, uint32_t frame, uint32_t count, WindowSpace& space) const;
};

} // namespace pipit::engine
