// libpng compresses each frame. APNG only wraps such data in three more kinds of chunk.

#include "testing/animation.hpp"

#include <zlib.h>

#include <algorithm>

#include "import/image.hpp"
#include "platform/sim/film.hpp"
#include "support/failure.hpp"
#include "support/parallel.hpp"

namespace pipit::tools {
namespace {

using platform::FilmFrame;

constexpr size_t signature_size = 8;

struct Frame {
    FilmFrame size;
    ByteView rgb;
};

/// What changed since the frame before. The rest of its box is transparent.
struct Patch {
    PixelRect box;
    Bytes png; ///< Empty if nothing did.
};

std::vector<Frame> frames_of(ByteView film) {
    std::vector<Frame> frames;
    while (film.size() >= sizeof(FilmFrame)) {
        Frame& frame = frames.emplace_back();
        std::memcpy(&frame.size, film.data(), sizeof frame.size);
        film = film.subspan(sizeof frame.size);
        frame.rgb = film.first(size_t{3} * frame.size.width * frame.size.height);
        film = film.subspan(frame.rgb.size());
    }
    return frames;
}

Bitmap centred(const Frame& frame, FilmFrame stage) {
    Bitmap image{stage.width, stage.height,
                 std::vector(static_cast<size_t>(stage.width) * stage.height, colors::black)};
    const auto* sample = reinterpret_cast<const uint8_t*>(frame.rgb.data());
    for (int32_t y = 0; y < frame.size.height; ++y) {
        Color* row = &image.at((stage.width - frame.size.width) / 2, y + (stage.height - frame.size.height) / 2);
        for (int32_t x = 0; x < frame.size.width; ++x, sample += 3) row[x] = {sample[0], sample[1], sample[2]};
    }
    return image;
}

Patch patch_between(const Bitmap& before, Bitmap after) {
    PixelRect box{after.width, after.height, 0, 0};
    for (int32_t y = 0; y < after.height; ++y) {
        for (int32_t x = 0; x < after.width; ++x) {
            if (after.at(x, y) == before.at(x, y)) {
                after.at(x, y) = colors::transparent;
            } else {
                box = {min(box.left, x), min(box.top, y), max(box.right, x + 1), max(box.bottom, y + 1)};
            }
        }
    }
    if (box.empty()) return {};
    Bitmap part = Bitmap::blank(box.width(), box.height());
    part.paste(after, box, 0, 0);
    return {box, encode_png(part)};
}

/// PNG's numbers are big-endian.
void put(Bytes& out, uint64_t number, int size = 4) {
    while (size-- > 0) out.push_back(static_cast<std::byte>(number >> 8 * size));
}

void put_chunk(Bytes& out, std::string_view type, ByteView data) {
    put(out, data.size());
    const size_t start = out.size();
    for (const ByteView part : {bytes_of(type), data}) out.insert(out.end(), part.begin(), part.end());
    put(out, crc32_z(0, reinterpret_cast<const Bytef*>(&out[start]), out.size() - start));
}

/// What all the chunks of one type hold.
Bytes chunk_data(ByteView png, std::string_view type) {
    Bytes data;
    for (png = png.subspan(signature_size); !png.empty();) {
        size_t size = 0;
        for (const std::byte byte : png.first(4)) size = size << 8 | std::to_integer<size_t>(byte);
        const ByteView body = png.subspan(8, size);
        if (text_of(png.subspan(4, 4)) == type) data.insert(data.end(), body.begin(), body.end());
        png = png.subspan(12 + size);
    }
    return data;
}

Bytes frame_control(uint32_t sequence, const PixelRect& box, uint64_t ticks, uint32_t tick_rate) {
    constexpr int keep_when_done = 0;
    constexpr int blend_over = 1;
    Bytes control;
    put(control, sequence);
    for (const int32_t length : {box.width(), box.height(), box.left, box.top}) put(control, length);
    put(control, ticks, 2);
    put(control, tick_rate, 2);
    put(control, keep_when_done, 1);
    put(control, blend_over, 1);
    return control;
}

} // namespace

Bytes encode_animation(ByteView film, uint32_t tick_rate) {
    const std::vector<Frame> frames = frames_of(film);
    if (frames.empty()) fail("the script ends before the animation's first frame; add a line such as `wait 3s`");
    FilmFrame stage{1, 1};
    for (const Frame& frame : frames)
        stage = {max(stage.width, frame.size.width), max(stage.height, frame.size.height)};

    std::vector<Patch> patches(frames.size());
    parallel_for(frames.size(), [&](size_t i) {
        patches[i] = patch_between(i > 0 ? centred(frames[i - 1], stage) : Bitmap::blank(stage.width, stage.height),
                                   centred(frames[i], stage));
    });

    const Bytes& first = patches.front().png;
    Bytes file(first.begin(), first.begin() + signature_size);
    put_chunk(file, "IHDR", chunk_data(first, "IHDR"));
    Bytes counts;
    put(counts, std::ranges::count_if(patches, [](const Patch& patch) { return !patch.png.empty(); }));
    put(counts, 0); // It plays for ever.
    put_chunk(file, "acTL", counts);

    uint32_t sequence = 0;
    for (size_t i = 0, next = 1; i < patches.size(); i = next++) {
        while (next < patches.size() && patches[next].png.empty()) ++next;
        put_chunk(file, "fcTL",
                  frame_control(sequence++, patches[i].box, (next - i) * FilmFrame::interval(tick_rate), tick_rate));
        Bytes data;
        if (i > 0) put(data, sequence++);
        const Bytes compressed = chunk_data(patches[i].png, "IDAT");
        data.insert(data.end(), compressed.begin(), compressed.end());
        put_chunk(file, i > 0 ? "fdAT" : "IDAT", data);
    }
    put_chunk(file, "IEND", {});
    return file;
}

} // namespace pipit::tools
