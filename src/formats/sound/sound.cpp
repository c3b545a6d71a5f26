#include "formats/sound/sound.hpp"

#include <algorithm>

#include "formats/sound/adpcm.hpp"
#include "formats/sound/synth.hpp"

namespace pipit::formats {
namespace {

constexpr size_t header_size = 18;

/// 16-bit samples, one channel after the other.
class PcmDecoder final : public SoundDecoder {
public:
    explicit PcmDecoder(const CookedSound& sound) : sound_(sound) {}

    void read(int16_t* const* channels, uint32_t frames) override {
        const uint32_t count = min(frames, sound_.info.frames - next_);
        for (size_t channel = 0; channel < sound_.info.channels; ++channel) {
            std::memcpy(channels[channel], sound_.data.data() + 2 * (channel * sound_.info.frames + next_), 2 * count);
            std::fill_n(channels[channel] + count, frames - count, 0);
        }
        next_ += count;
    }
    void seek(uint32_t frame) override { next_ = min(frame, sound_.info.frames); }

private:
    CookedSound sound_;
    uint32_t next_ = 0;
};

class VorbisDecoder final : public SoundDecoder {
public:
    VorbisDecoder(const abi::VorbisApi& api, void* stream, const SoundInfo& info, LoopErrors errors)
        : api_(api), stream_(stream), info_(info), errors_(errors) {}
    VorbisDecoder(const VorbisDecoder&) = delete;
    ~VorbisDecoder() override { api_.close(stream_); }

    void read(int16_t* const* channels, uint32_t frames) override {
        const uint32_t count = lost_ ? 0 : api_.read(stream_, channels, frames);
        for (uint32_t channel = 0; channel < info_.channels; ++channel) {
            mend({channels[channel], count}, info_.loop_start, errors_.first[channel]);
            mend({channels[channel], count}, info_.loop_end - 1, errors_.last[channel]);
            std::fill_n(channels[channel] + count, frames - count, 0);
        }
        next_ += count;
    }
    void seek(uint32_t frame) override { lost_ = !api_.seek(stream_, next_ = frame); }

private:
    /// Adds `error` at `frame`, and less and less of it on either side.
    void mend(std::span<int16_t> samples, uint32_t frame, int32_t error) const {
        const auto reach = static_cast<int32_t>(min(info_.loop_end - info_.loop_start - 1, 128u));
        const auto middle = static_cast<int32_t>(frame - next_);
        const int32_t end = min(middle + reach, static_cast<int32_t>(samples.size()));
        for (int32_t i = max(middle - reach, 0); i < end; ++i)
            samples[i] = saturate(samples[i] + error * (reach - abs(i - middle)) / reach);
    }

    const abi::VorbisApi& api_;
    void* stream_;
    SoundInfo info_;
    LoopErrors errors_;
    uint32_t next_ = 0;
    bool lost_ = false;
};

} // namespace

std::optional<CookedSound> read_sound(std::span<const std::byte> blob) {
    SoundInfo info;
    Archive archive(blob);
    info.state(archive);
    const bool sound = !archive.failed() && info.channels >= 1 && info.channels <= 2 && info.rate <= abi::mix_rate &&
                       info.frames <= max_sound_seconds * info.rate && info.loop_start < info.loop_end &&
                       info.loop_end <= info.frames;
    if (!sound) return {};
    return CookedSound{info, blob.subspan(header_size)};
}

std::vector<std::byte> write_sound(SoundInfo info, std::span<const std::byte> data) {
    Buffer<std::byte> header;
    Archive(header).parts(info);
    std::vector<std::byte> blob(header_size + data.size());
    std::ranges::copy(data, std::ranges::copy(header, blob.begin()).out);
    return blob;
}

std::vector<std::byte> write_vorbis_sound(SoundInfo info, std::span<const std::byte> ogg, LoopErrors errors) {
    Buffer<std::byte> data;
    Archive(data).parts(errors);
    std::ranges::copy(ogg, data.extend(ogg.size()));
    info.codec = Codec::vorbis;
    return write_sound(info, data);
}

std::unique_ptr<SoundDecoder> open_sound(const CookedSound& sound, const abi::VorbisApi* vorbis) {
    switch (sound.info.codec) {
        case Codec::pcm:
            if (sound.data.size() != size_t{2} * sound.info.frames * sound.info.channels) break;
            return std::make_unique<PcmDecoder>(sound);
        case Codec::adpcm: return open_adpcm(sound);
        case Codec::synth: return open_synth(sound);
        case Codec::vorbis: {
            LoopErrors errors;
            if (sound.data.size() < sizeof errors) break;
            Archive(sound.data).parts(errors);
            const abi::Bytes bytes = abi::array_of(sound.data.subspan(sizeof errors));
            void* stream = vorbis ? vorbis->open(&bytes, sound.info.channels) : nullptr;
            if (stream) return std::make_unique<VorbisDecoder>(*vorbis, stream, sound.info, errors);
        }
    }
    return nullptr;
}

std::vector<int16_t> decode_all(SoundDecoder& decoder, const SoundInfo& info) {
    std::vector<int16_t> samples(size_t{info.frames} * info.channels);
    int16_t* const channels[] = {samples.data(), samples.data() + info.frames};
    decoder.read(channels, info.frames);
    return samples;
}

} // namespace pipit::formats
