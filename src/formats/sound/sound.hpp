#pragma once

// A cooked sound: a `SoundInfo` written by `Archive`, then the data of its codec.

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <pipit/abi/audio.hpp>
#include <pipit/base/archive.hpp>

namespace pipit::formats {

enum class Codec : uint8_t { pcm, adpcm, vorbis, synth };

inline constexpr uint32_t max_sound_seconds = 20 * 60;

struct SoundInfo {
    Codec codec = Codec::pcm;
    uint8_t channels = 1; ///< 1 or 2.
    uint32_t rate = 0;    ///< At most `abi::mix_rate`.
    uint32_t frames = 0;
    uint32_t loop_start = 0;
    uint32_t loop_end = 0; ///< The first frame after the loop.

    void state(Archive& archive) { archive.parts(codec, channels, rate, frames, loop_start, loop_end); }
};

struct CookedSound {
    SoundInfo info;
    std::span<const std::byte> data;
};

/// None if the header is damaged. The result points into `blob`.
[[nodiscard]] std::optional<CookedSound> read_sound(std::span<const std::byte> blob);
[[nodiscard]] std::vector<std::byte> write_sound(SoundInfo info, std::span<const std::byte> data);

/// What Vorbis is short by in each channel, at the first and the last frame of the loop. Its errors at the two are
/// unrelated, so each lap would click if the decoder did not make them up.
struct LoopErrors {
    int16_t first[2]{};
    int16_t last[2]{};

    void state(Archive& archive) { archive.parts(first, last); }
};

/// A sound whose data is `errors`, and then an Ogg file.
[[nodiscard]] std::vector<std::byte> write_vorbis_sound(SoundInfo info, std::span<const std::byte> ogg,
                                                        LoopErrors errors = {});

/// Full scale is 1. What lies beyond is clipped.
[[nodiscard]] inline int16_t to_sample(float value) {
    // Adding this leaves the nearest integer in the low bits.
    constexpr float rounder = 3 << 22;
    return static_cast<int16_t>(std::bit_cast<uint32_t>(clamp(value * 32768, -32768.0f, 32767.0f) + rounder));
}

[[nodiscard]] inline int16_t saturate(int32_t sample) { return static_cast<int16_t>(clamp(sample, -32768, 32767)); }

/// Gives a sound's samples in order. Once made it never allocates, so an audio thread can use it.
class SoundDecoder {
public:
    virtual ~SoundDecoder() = default;

    /// Fills one array for each channel. Past the end, or past damage, there is silence.
    virtual void read(int16_t* const* channels, uint32_t frames) = 0;
    virtual void seek(uint32_t frame) = 0;
    /// Goes back to the start of a loop, from its end.
    virtual void loop_back(uint32_t frame) { seek(frame); }
};

/// Null if the data is damaged, or is Vorbis and `vorbis` is null. The data must outlive the decoder.
[[nodiscard]] std::unique_ptr<SoundDecoder> open_sound(const CookedSound& sound, const abi::VorbisApi* vorbis);

/// The whole of a sound, one channel after the other.
[[nodiscard]] std::vector<int16_t> decode_all(SoundDecoder& decoder, const SoundInfo& info);

} // namespace pipit::formats
