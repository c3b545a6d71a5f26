// libsndfile can write Vorbis too, but gives each file a random serial number, and a pack must be the same each time.

#include <vorbis/vorbisenc.h>

#include "cook/sound.hpp"
#include "support/failure.hpp"

namespace pipit::tools {
namespace {

class VorbisEncoder {
public:
    VorbisEncoder(const Recording& sound, float quality) {
        vorbis_info_init(&info_);
        if (vorbis_encode_init_vbr(&info_, sound.channels, sound.rate, quality) != 0)
            fail("Vorbis cannot hold it at {} Hz; export it at 44100 or 48000 Hz", sound.rate);
        vorbis_analysis_init(&state_, &info_);
        vorbis_block_init(&state_, &block_);
        ogg_stream_init(&stream_, 1);

        vorbis_comment no_comments{};
        ogg_packet headers[3];
        vorbis_analysis_headerout(&state_, &no_comments, &headers[0], &headers[1], &headers[2]);
        for (ogg_packet& header : headers) ogg_stream_packetin(&stream_, &header);
        take_pages(ogg_stream_flush);
    }
    VorbisEncoder(const VorbisEncoder&) = delete;
    ~VorbisEncoder() {
        ogg_stream_clear(&stream_);
        vorbis_block_clear(&block_);
        vorbis_dsp_clear(&state_);
        vorbis_info_clear(&info_);
    }

    /// No samples end the stream.
    void add(std::span<const float> samples) {
        const auto channels = static_cast<size_t>(info_.channels);
        const auto frames = static_cast<int>(samples.size() / channels);
        float** planes = vorbis_analysis_buffer(&state_, frames);
        for (size_t i = 0; i < samples.size(); ++i) planes[i % channels][i / channels] = clamp(samples[i], -1.0f, 1.0f);
        vorbis_analysis_wrote(&state_, frames);
        while (vorbis_analysis_blockout(&state_, &block_) == 1) {
            ogg_packet packet;
            vorbis_analysis(&block_, &packet);
            ogg_stream_packetin(&stream_, &packet);
            take_pages(ogg_stream_pageout);
        }
    }

    Bytes file;

private:
    void take_pages(int (*take)(ogg_stream_state*, ogg_page*)) {
        for (ogg_page page; take(&stream_, &page) != 0;) {
            for (const auto part : {std::span(page.header, page.header_len), std::span(page.body, page.body_len)})
                file.insert(file.end(), std::as_bytes(part).begin(), std::as_bytes(part).end());
        }
    }

    vorbis_info info_{};
    vorbis_dsp_state state_{};
    vorbis_block block_{};
    ogg_stream_state stream_{};
};

} // namespace

Bytes encode_vorbis(const Recording& sound, float quality) {
    VorbisEncoder encoder(sound, quality);
    const size_t piece = size_t{4096} * sound.channels;
    for (size_t first = 0; first < sound.samples.size(); first += piece)
        encoder.add(std::span(sound.samples).subspan(first, min(piece, sound.samples.size() - first)));
    encoder.add({});
    return std::move(encoder.file);
}

} // namespace pipit::tools
