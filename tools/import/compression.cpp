#include "import/compression.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

#include "support/failure.hpp"

namespace pipit::tools {
namespace {

struct Progress {
    size_t written;
    bool ended;
};

/// Calls `step` with ever more room until the stream ends, or passes `size`.
Bytes unpack(uint64_t size, const auto& step) {
    Bytes bytes;
    size_t used = 0;
    for (bool ended = false; !ended && used <= size;) {
        bytes.resize(std::min<uint64_t>(size + 1, 2 * used + (1 << 16)));
        const Progress progress = step(std::span(bytes).subspan(used));
        used += progress.written;
        ended = progress.ended;
        if (!ended && used < bytes.size()) fail("its compressed data is damaged or cut short");
    }
    if (used != size)
        fail("its compressed data is {} than the {} bytes that its size needs", used < size ? "shorter" : "longer",
             size);
    bytes.resize(used);
    return bytes;
}

} // namespace

Bytes inflate_exactly(ByteView packed, uint64_t size) {
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    constexpr int zlib_or_gzip = 32;
    if (inflateInit2(&stream, MAX_WBITS + zlib_or_gzip) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream, inflateEnd);
    return unpack(size, [&](std::span<std::byte> room) {
        stream.next_out = reinterpret_cast<Bytef*>(room.data());
        stream.avail_out = static_cast<uInt>(room.size());
        const bool ended = inflate(&stream, Z_NO_FLUSH) == Z_STREAM_END;
        return Progress{room.size() - stream.avail_out, ended};
    });
}

Bytes unzstd_exactly(ByteView packed, uint64_t size) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    return unpack(size, [&](std::span<std::byte> room) {
        ZSTD_outBuffer out{room.data(), room.size(), 0};
        const bool ended = ZSTD_decompressStream(context.get(), &out, &in) == 0;
        return Progress{out.pos, ended};
    });
}

uint64_t gzipped_size(ByteView bytes) {
    constexpr uint64_t gzip_over_zlib = 12; // They differ only in their headers.
    uLongf size = compressBound(bytes.size());
    std::vector<Bytef> out(size);
    compress2(out.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_COMPRESSION);
    return size + gzip_over_zlib;
}

Bytes decode_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int8_t, 256> values{};
    values.fill(-1);
    for (size_t i = 0; i < digits.size(); ++i) values[static_cast<uint8_t>(digits[i])] = static_cast<int8_t>(i);

    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3);
    uint32_t bits = 0;
    int count = 0;
    for (const char c : text) {
        if (c == '=' || c == ' ' || c == '\n' || c == '\r' || c == '\t') continue;
        const int8_t value = values[static_cast<uint8_t>(c)];
        if (value < 0) fail("its data is not Base64");
        bits = bits << 6 | static_cast<uint8_t>(value);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes.push_back(static_cast<std::byte>(bits >> count));
    }
    return bytes;
}

} // namespace pipit::tools
