#include "formats/sound/adpcm.hpp"

namespace pipit::formats {
namespace {

struct Block {
    uint8_t mode = 0;
    int64_t error = INT64_MAX;
    AdpcmHistory history;
    int32_t steps[adpcm_block_frames]{};
};

/// Gives up once the error reaches `to_beat`.
Block encode_block(std::span<const int16_t> samples, AdpcmHistory history, uint8_t mode, uint32_t bits,
                   int64_t to_beat) {
    const int32_t most = (1 << (bits - 1)) - 1;
    const float per_step = 1 / static_cast<float>(AdpcmHistory::step(mode));
    Block block{mode, 0, history};
    for (size_t i = 0; i < samples.size() && block.error < to_beat; ++i) {
        const float wanted = static_cast<float>(samples[i] - block.history.predict(mode)) * per_step;
        block.steps[i] = clamp(to_int(wanted + (wanted < 0 ? -0.5f : 0.5f)), -most - 1, most);
        const int64_t miss = samples[i] - block.history.push(mode, block.steps[i]);
        block.error += miss * miss;
    }
    return block;
}

/// The line through the first two samples, carried backwards. A loop often starts far from zero, and a jump from
/// silence would take steps so coarse that each lap clicked.
AdpcmHistory lead_in(std::span<const int16_t> samples) {
    if (samples.size() < 2) return {};
    const int32_t slope = samples[1] - samples[0];
    return {saturate(samples[0] - slope), saturate(samples[0] - 2 * slope)};
}

void write_block(const Block& block, uint32_t bits, std::vector<std::byte>& out) {
    out.push_back(std::byte{block.mode});
    uint32_t pending = 0;
    uint32_t pending_bits = 0;
    for (const int32_t steps : block.steps) {
        pending |= (static_cast<uint32_t>(steps) & ((1u << bits) - 1)) << pending_bits;
        pending_bits += bits;
        if (pending_bits < 8) continue;
        out.push_back(static_cast<std::byte>(pending & 0xff));
        pending >>= 8;
        pending_bits -= 8;
    }
}

} // namespace

std::vector<std::byte> encode_adpcm(std::span<const int16_t> samples, uint32_t channels, uint32_t bits) {
    std::vector<std::byte> out{static_cast<std::byte>(bits)};
    const size_t frames = samples.size() / channels;
    for (uint32_t channel = 0; channel < channels; ++channel) {
        Block last{.history = lead_in(samples.subspan(channel * frames, frames))};
        for (const std::byte byte : std::as_bytes(std::span(&last.history, 1))) out.push_back(byte);
        for (size_t first = 0; first < frames; first += adpcm_block_frames) {
            const auto part =
                samples.subspan(channel * frames + first, min<size_t>(adpcm_block_frames, frames - first));
            // Every mode is tried. The last block's goes first, so that most of the others give up early.
            Block best;
            for (uint32_t i = 0; i < 256; ++i) {
                const Block block =
                    encode_block(part, last.history, static_cast<uint8_t>(last.mode + i), bits, best.error);
                if (block.error < best.error) best = block;
            }
            write_block(last = best, bits, out);
        }
    }
    return out;
}

} // namespace pipit::formats
