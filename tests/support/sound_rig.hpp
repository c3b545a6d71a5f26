#pragma once

#include "engine/audio/playback.hpp"
#include "formats/sound/vorbis.hpp"
#include "support/sound_measures.hpp"

namespace pipit::test {

using Blob = std::vector<std::byte>;

/// A cooked sound of exactly these samples, which have one channel after the other.
inline Blob pcm_sound(const std::vector<int16_t>& samples, uint32_t rate = abi::mix_rate, uint8_t channels = 1) {
    const auto frames = static_cast<uint32_t>(samples.size() / channels);
    return formats::write_sound({formats::Codec::pcm, channels, rate, frames, 0, frames},
                                std::as_bytes(std::span(samples)));
}

/// A pack in which the sounds have the ids 1, 2 and so on.
inline Blob pack_of_sounds(const std::vector<Blob>& sounds) {
    std::vector<formats::PackEntry> entries;
    entries.reserve(sounds.size());
    for (const Blob& sound : sounds)
        entries.push_back({static_cast<uint32_t>(entries.size() + 1), abi::AssetKind::sound, {}, sound});
    return formats::write_pack({}, entries);
}

/// The engine's sound with no engine round it, at 60 ticks a second. It is always in the middle of a tick.
struct SoundRig {
    static constexpr uint32_t tick_frames = abi::mix_rate / 60;
    /// The limiter's.
    static constexpr uint32_t delay = engine::mix_quantum;

    explicit SoundRig(const std::vector<Blob>& sounds,
                      const engine::MixKernel& kernel = engine::usable_mix_kernels()[0])
        : bytes(pack_of_sounds(sounds)), playback(bank, 60, kernel) {}

    uint32_t play(const abi::PlayInfo& info) { return voices.play(&info); }
    uint32_t music(const abi::PlayInfo& info) { return voices.music(&info); }
    void change(const abi::SoundChange& change) { voices.change(&change); }
    bool playing(uint32_t voice) { return voices.position(voice) >= 0; }

    void end_tick() {
        playback.follow(voices);
        voices.begin_tick(++tick, conditions, {320, 480});
    }
    /// Adds to `left` and `right`.
    void pull(uint32_t frames = tick_frames) {
        std::vector<float> pairs(size_t{2} * frames);
        playback.mixer().pull(pairs.data(), frames);
        for (size_t i = 0; i < pairs.size(); ++i) (i % 2 ? right : left).push_back(pairs[i]);
    }
    /// Ends ticks, with a device that pulls after each.
    void run(uint32_t ticks) {
        while (ticks-- > 0) end_tick(), pull();
    }
    /// The left side of what the last ticks gave.
    [[nodiscard]] std::span<const float> last(uint32_t ticks) const {
        return std::span(left).last(ticks * tick_frames);
    }

    Blob bytes;
    formats::Pack pack = *formats::Pack::open(bytes);
    engine::SoundBank bank{pack, formats::pipit_vorbis_api(), {}};
    engine::Voices voices{bank, 60};
    engine::Playback playback;
    engine::SoundConditions conditions;
    uint64_t tick = 0;
    std::vector<float> left;
    std::vector<float> right;
};

} // namespace pipit::test
