#include "formats/sound/adpcm.hpp"

namespace pipit::formats {
namespace {

class AdpcmDecoder final : public SoundDecoder {
public:
    AdpcmDecoder(const SoundInfo& info, const uint8_t* channels, uint32_t bits, size_t channel_size)
        : info_(info), channels_(channels), bits_(bits), channel_size_(channel_size) {
        seek(0);
    }

    void read(int16_t* const* channels, uint32_t frames) override {
        for (uint32_t channel = 0; channel < info_.channels; ++channel) {
            for (uint32_t i = 0; i < frames; ++i) channels[channel][i] = decode(channel, next_ + i);
        }
        next_ = min(next_ + frames, info_.frames);
    }

    /// Each sample depends on all before it, which is no hardship in a short sound.
    void seek(uint32_t frame) override {
        next_ = min(frame, info_.frames);
        for (uint32_t channel = 0; channel < info_.channels; ++channel) {
            std::memcpy(&history_[channel], channels_ + channel * channel_size_, sizeof(AdpcmHistory));
            for (uint32_t i = 0; i < next_; ++i) decode(channel, i);
        }
    }

private:
    int16_t decode(uint32_t channel, uint32_t frame) {
        if (frame >= info_.frames) return 0;
        const uint8_t* block =
            channels_ + channel * channel_size_ + sizeof(AdpcmHistory) + frame / adpcm_block_frames * (1 + 4 * bits_);
        const uint32_t end = 8 + (frame % adpcm_block_frames + 1) * bits_; // The bit after this sample's last.
        const uint8_t* last = block + (end - 1) / 8;
        const uint32_t top = static_cast<uint32_t>(last[0] << 8 | last[-1]) << (23 - (end - 1) % 8);
        return history_[channel].push(block[0], static_cast<int32_t>(top) >> (32 - bits_));
    }

    SoundInfo info_;
    const uint8_t* channels_;
    uint32_t bits_;
    size_t channel_size_;
    AdpcmHistory history_[2];
    uint32_t next_ = 0;
};

} // namespace

std::unique_ptr<SoundDecoder> open_adpcm(const CookedSound& sound) {
    if (sound.data.empty()) return nullptr;
    const auto* data = reinterpret_cast<const uint8_t*>(sound.data.data());
    const uint32_t bits = data[0];
    const size_t blocks = (sound.info.frames + adpcm_block_frames - 1) / adpcm_block_frames;
    const size_t channel_size = sizeof(AdpcmHistory) + blocks * (1 + 4 * bits);
    if (bits < 2 || bits > 8 || sound.data.size() != 1 + channel_size * sound.info.channels) return nullptr;
    return std::make_unique<AdpcmDecoder>(sound.info, data + 1, bits, channel_size);
}

} // namespace pipit::formats
