#include "platform/common/picture.hpp"

#include <pipit/base/hash.hpp>

#include "base/optional_parts.hpp"
#include "platform/common/files.hpp"

namespace {

/// PNG's checksum, without stb's table, which would add a kilobyte to every download for the sake of screenshots.
uint32_t png_crc(const unsigned char* bytes, int size) {
    uint32_t crc = UINT32_MAX;
    for (const unsigned char byte : std::span(bytes, static_cast<size_t>(size))) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (crc % 2 * 0xedb88320);
    }
    return ~crc;
}

} // namespace

#define STBIW_CRC32 png_crc
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

namespace pipit::platform {
namespace {

/// Where each of red, green and blue lies in a pixel, and how wide it is.
struct Channel {
    int shift;
    int bits;
};
constexpr Channel channels_by_format[][3] = {
    {{0, 8}, {8, 8}, {16, 8}},
    {{16, 8}, {8, 8}, {0, 8}},
    {{11, 5}, {5, 6}, {0, 5}},
    {{8, 4}, {4, 4}, {0, 4}},
};

template <class Word>
void unpack(const std::byte* pixel, ptrdiff_t step, int32_t count, const Channel (&channels)[3], uint8_t* rgb) {
    for (ptrdiff_t x = 0; x < count; ++x) {
        Word word;
        std::memcpy(&word, pixel + x * step, sizeof word);
        for (const auto [shift, bits] : channels) {
            // Repeating the top bits below takes the largest value to 255.
            const uint32_t top = (uint32_t{word} >> shift << (8 - bits)) & 0xff;
            *rgb++ = static_cast<uint8_t>(top | top >> bits);
        }
    }
}

} // namespace

const abi::Framebuffer& Picture::fit(const abi::Screen& screen) {
    const int32_t pixel_size = abi::bytes_per_pixel(screen.format);
    const size_t size = static_cast<size_t>(screen.width) * screen.height * pixel_size;
    if (size > memory_.capacity()) {
        memory_ = {}; // So that two never exist at once.
        memory_.reserve(size);
    }
    const int32_t pitch = (screen.buffer_turns % 2 ? screen.height : screen.width) * pixel_size;
    return framebuffer_ = {memory_.data(), screen.width, screen.height, pitch, screen.format, screen.buffer_turns};
}

void Picture::read_row(int32_t y, uint8_t* rgb) const {
    const auto& [pixels, width, height, pitch, format, turns] = framebuffer_;
    const ptrdiff_t size = abi::bytes_per_pixel(format);
    const ptrdiff_t row = pitch;
    const ptrdiff_t last_x = width - 1;
    const ptrdiff_t up = height - 1 - y;
    const ptrdiff_t starts[] = {y * row, up * size, up * row + last_x * size, last_x * row + y * size};
    const ptrdiff_t steps[] = {size, row, -size, -row};
    const uint32_t way = with_odd_screens ? turns : 0;
    const auto unpack_row = with_odd_screens && size == 2 ? unpack<uint16_t> : unpack<uint32_t>;
    unpack_row(pixels + starts[way], steps[way], width, channels_by_format[static_cast<size_t>(format)], rgb);
}

uint64_t Picture::hash() const {
    Buffer<uint8_t> row;
    row.resize(3 * static_cast<size_t>(framebuffer_.width));
    uint64_t hash = 0;
    for (int32_t y = 0; y < framebuffer_.height; ++y) {
        read_row(y, row.data());
        hash = hash_bytes(std::as_bytes(std::span(row)), hash);
    }
    return hash;
}

Result<> Picture::save_png(const std::string& path) const {
    const int32_t stride = 3 * framebuffer_.width;
    Buffer<uint8_t> rgb;
    rgb.reserve(static_cast<size_t>(stride) * framebuffer_.height);
    for (int32_t y = 0; y < framebuffer_.height; ++y) read_row(y, rgb.extend(stride));

    const Result<File> file = create_file(path);
    if (!file) return file.error();
    int size = 0;
    unsigned char* png = stbi_write_png_to_mem(rgb.data(), stride, framebuffer_.width, framebuffer_.height, 3, &size);
    if (!png) return Error{path + ": there is not enough memory to make it"};
    Result<> written = append(*file, path, std::as_bytes(std::span(png, size)));
    STBIW_FREE(png);
    return written;
}

} // namespace pipit::platform
