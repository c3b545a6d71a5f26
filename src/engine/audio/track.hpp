#pragma once

#include "engine/audio/source.hpp"

namespace pipit::engine {

/// How much of each channel of a sound goes to the left, and to the right.
using Gains = std::array<std::array<float, 2>, 2>;

/// The shortest time in which a gain changes: 11 ms, which leaves no click.
inline constexpr uint32_t short_ramp = 512;

/// What can change while a track plays.
struct Tuning {
    Gains gains{};
    uint32_t step = unit_step;
    uint32_t ramp = short_ramp; ///< The frames in which the gains are reached; a multiple of `mix_quantum`.
    bool held = false;          ///< Once the gains, which are then zero, are reached, it stands still.

    bool operator==(const Tuning&) const = default;
};

/// What a track plays.
struct TrackSource {
    Clip clip; ///< With a stream, it only counts the channels.
    Stream* stream = nullptr;
    Route route;
    uint32_t first_frame = 0;
    bool fade_in = false;
};

/// A sound in the mixer.
class Track {
public:
    Track() = default;
    Track(const TrackSource& source, const Tuning& tuning);

    [[nodiscard]] bool playing() const { return playing_; }
    void tune(const Tuning& tuning);
    /// Comes in again from silence.
    void fade_in();
    void fade_out();
    /// Ends at once, and gives back its stream.
    void cut();
    /// Adds to the first `frames` of `out`.
    void mix(const MixKernel& kernel, MixBlock& out, uint32_t frames, WindowSpace& space);

private:
    void mix_piece(const MixKernel& kernel, MixBlock& out, uint32_t first, uint32_t frames, WindowSpace& space);
    void move(uint32_t frames);

    TrackSource source_;
    Tuning tuning_;
    Gains gains_{};
    uint32_t ramp_left_ = 0;
    uint32_t frame_ = 0;
    uint32_t fraction_ = 0;
    bool playing_ = false;
    bool stopping_ = false;
};

} // namespace pipit::engine
