#include "cook/sound.hpp"

#include <cmath>
#include <numbers>

#include "formats/sound/adpcm.hpp"
#include "formats/sound/vorbis.hpp"
#include "support/failure.hpp"

namespace pipit::tools {
namespace {

struct Effort {
    uint32_t adpcm_bits;
    float vorbis_quality;
};
constexpr Effort efforts[] = {{3, 0.0f}, {4, 0.3f}, {6, 0.6f}};

/// Editors often save a mono sound as two equal channels.
void merge_equal_channels(Recording& sound) {
    if (sound.channels != 2) return;
    const size_t frames = sound.frames();
    for (size_t i = 0; i < frames; ++i) {
        if (sound.samples[2 * i] != sound.samples[2 * i + 1]) return;
    }
    for (size_t i = 0; i < frames; ++i) sound.samples[i] = sound.samples[2 * i];
    sound.samples.resize(frames);
    sound.channels = 1;
}

/// Beyond its ends a sound goes on, mirrored through its first or last sample. Silence there would bend the ends, and
/// a loop would click.
float extended(const Recording& sound, int64_t frame, uint32_t channel) {
    const auto last = static_cast<int64_t>(sound.frames()) - 1;
    const auto at = [&](int64_t place) {
        return sound.samples[clamp<int64_t>(place, 0, last) * sound.channels + channel];
    };
    const int64_t nearest = clamp<int64_t>(frame, 0, last);
    return 2 * at(nearest) - at(2 * nearest - frame);
}

/// Keeps one frame in `factor`, after a Blackman-windowed sinc has removed what the lower rate cannot hold.
Recording decimated(const Recording& sound, uint32_t factor) {
    const int64_t reach = 32 * factor;
    std::vector<float> weights;
    for (int64_t tap = -reach; tap <= reach; ++tap) {
        const double x = std::numbers::pi * static_cast<double>(tap);
        const double window = 0.42 + 0.5 * std::cos(x / reach) + 0.08 * std::cos(2 * x / reach);
        const double cutoff = 0.92 / factor;
        weights.push_back(static_cast<float>(window * (tap == 0 ? cutoff : std::sin(cutoff * x) / x)));
    }
    const auto divided = [factor](uint32_t count) { return (count + factor - 1) / factor; };
    Recording result{divided(sound.rate), sound.channels, {}, 0, sound.loop_start / factor, divided(sound.loop_end)};
    const auto frames = static_cast<int64_t>(sound.frames());
    for (int64_t frame = 0; frame < frames; frame += factor) {
        for (uint32_t channel = 0; channel < sound.channels; ++channel) {
            float sum = 0;
            for (int64_t from = frame - reach; from <= frame + reach; ++from) {
                const bool inside = from >= 0 && from < frames;
                sum += weights[from - frame + reach] *
                       (inside ? sound.samples[from * sound.channels + channel] : extended(sound, from, channel));
            }
            result.samples.push_back(sum);
        }
    }
    return result;
}

/// 16-bit samples, one channel after the other.
std::vector<int16_t> planes_of(const Recording& sound) {
    std::vector<int16_t> planes;
    for (uint32_t channel = 0; channel < sound.channels; ++channel) {
        for (size_t i = channel; i < sound.samples.size(); i += sound.channels)
            planes.push_back(formats::to_sample(sound.samples[i]));
    }
    return planes;
}

/// Measures what the engine's own decoder gives at the ends of the loop.
formats::LoopErrors loop_errors(const Recording& sound, const formats::SoundInfo& info, ByteView ogg) {
    const Bytes blob = formats::write_vorbis_sound(info, ogg);
    const auto decoder = formats::open_sound(*formats::read_sound(blob), formats::pipit_vorbis_api());
    if (!decoder) fail("the engine cannot decode it as Vorbis; set sound.quality to lossless");
    const auto measure = [&](size_t frame, int16_t* errors) {
        int16_t* const channels[] = {errors, errors + 1};
        decoder->seek(static_cast<uint32_t>(frame));
        decoder->read(channels, 1);
        for (size_t i = 0; i < sound.channels; ++i)
            errors[i] = formats::saturate(formats::to_sample(sound.samples[frame * sound.channels + i]) - errors[i]);
    };
    formats::LoopErrors errors;
    measure(info.loop_start, errors.first);
    measure(info.loop_end - 1, errors.last);
    return errors;
}

} // namespace

Bytes cook_sound(Recording sound, SoundQuality quality) {
    if (sound.channels > 2) fail("it has {} channels; export it in mono or stereo", sound.channels);
    if (sound.rate < 1000 || sound.rate > 16 * abi::mix_rate)
        fail("its rate is {} Hz; export it at 44100 or 48000 Hz", sound.rate);
    merge_equal_channels(sound);
    if (sound.rate > abi::mix_rate) sound = decimated(sound, (sound.rate + abi::mix_rate - 1) / abi::mix_rate);

    const auto frames = static_cast<uint32_t>(sound.frames());
    formats::SoundInfo info{formats::Codec::pcm, static_cast<uint8_t>(sound.channels),        sound.rate, frames,
                            sound.loop_start,    sound.loop_end > 0 ? sound.loop_end : frames};
    if (quality == SoundQuality::lossless) {
        const std::vector<int16_t> planes = planes_of(sound);
        return formats::write_sound(info, std::as_bytes(std::span(planes)));
    }
    const Effort& effort = efforts[static_cast<size_t>(quality)];
    if (uint64_t{effort.adpcm_bits} * sound.samples.size() / 8 <= largest_adpcm_bytes) {
        info.codec = formats::Codec::adpcm;
        return formats::write_sound(info, formats::encode_adpcm(planes_of(sound), sound.channels, effort.adpcm_bits));
    }
    const Bytes ogg = encode_vorbis(sound, effort.vorbis_quality);
    return formats::write_vorbis_sound(info, ogg, loop_errors(sound, info, ogg));
}

} // namespace pipit::tools
