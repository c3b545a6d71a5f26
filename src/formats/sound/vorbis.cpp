#include "formats/sound/vorbis.hpp"

#include "formats/sound/sound.hpp"

// stb_vorbis rewrites a global table of checksums whenever it opens a file, while another thread may be reading it.
// These macros give it a constant table instead, and turn the call that fills it into one that does nothing.
namespace {
struct ChecksumTable {
    unsigned int entries[256]{};

    constexpr ChecksumTable() {
        for (unsigned int i = 0; i < 256; ++i) {
            entries[i] = i << 24;
            for (int bit = 0; bit < 8; ++bit) entries[i] = entries[i] << 1 ^ (entries[i] >> 31) * 0x04c11db7;
        }
    }
};
constexpr ChecksumTable checksum_table;
void fill_checksums() {}
} // namespace
static unsigned int (*checksums())[256] { return const_cast<unsigned int(*)[256]>(&checksum_table.entries); }
#define crc_table (*checksums())
#define crc32_init(parameters) fill_checksums##parameters()

#pragma GCC diagnostic ignored "-Wunused-function" // The filler is still defined.

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#define STB_VORBIS_NO_INTEGER_CONVERSION
#define STB_VORBIS_MAX_CHANNELS 2
#include <stb/stb_vorbis.h>

namespace pipit::formats {
namespace {

stb_vorbis* decoder(void* stream) { return static_cast<stb_vorbis*>(stream); }

void* open(const abi::Bytes* bytes, uint32_t channels) {
    int error = 0;
    stb_vorbis* stream = stb_vorbis_open_memory(reinterpret_cast<const unsigned char*>(bytes->data),
                                                static_cast<int>(bytes->count), &error, nullptr);
    // Asking for the length also finds the last page, which the first seek would otherwise have to.
    if (stream && stream->channels == static_cast<int>(channels) && stb_vorbis_stream_length_in_samples(stream) > 0)
        return stream;
    stb_vorbis_close(stream);
    return nullptr;
}

void close(void* stream) { stb_vorbis_close(decoder(stream)); }

bool seek(void* stream, uint32_t frame) {
    stb_vorbis* file = decoder(stream);
    if (frame >= stb_vorbis_stream_length_in_samples(file)) return false;
    file->channel_buffer_start = file->channel_buffer_end = 0; // It would keep what it had decoded ahead.
    return (frame == 0 ? stb_vorbis_seek_start(file) : stb_vorbis_seek(file, frame)) != 0;
}

uint32_t read(void* stream, int16_t* const* channels, uint32_t frames) {
    constexpr uint32_t piece = 256;
    float decoded[2][piece];
    float* arrays[] = {decoded[0], decoded[1]};
    const int channel_count = decoder(stream)->channels == 1 ? 1 : 2;
    uint32_t done = 0;
    while (done < frames) {
        const int count = stb_vorbis_get_samples_float(decoder(stream), channel_count, arrays,
                                                       static_cast<int>(min(piece, frames - done)));
        if (count == 0) break;
        for (int channel = 0; channel < channel_count; ++channel) {
            for (int i = 0; i < count; ++i) channels[channel][done + i] = to_sample(decoded[channel][i]);
        }
        done += count;
    }
    return done;
}

} // namespace

[[gnu::weak]] const abi::VorbisApi* pipit_vorbis_api() {
    static constexpr abi::VorbisApi table{.open = open, .close = close, .seek = seek, .read = read};
    return &table;
}

} // namespace pipit::formats
