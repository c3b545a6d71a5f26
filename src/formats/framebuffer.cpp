#include "formats/framebuffer.hpp"

#include <cstring>

namespace pipit::formats {
namespace {

uint32_t convert(Pixel pixel, abi::PixelFormat format, int32_t x, int32_t y) {
    static constexpr uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const auto level = [&](int channel, uint32_t top) {
        return ((pixel >> 8 * channel & 0xff) * top + 22 + 14 * bayer[y % 4][x % 4]) / 255;
    };
    switch (format) {
        case abi::PixelFormat::rgba8888: break;
        case abi::PixelFormat::bgra8888: return (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
        case abi::PixelFormat::rgb565: return level(0, 31) << 11 | level(1, 63) << 5 | level(2, 31);
        case abi::PixelFormat::rgb444: return level(0, 15) << 8 | level(1, 15) << 4 | level(2, 15);
    }
    return pixel;
}

} // namespace

void write_framebuffer(const Pixel* picture, const abi::Framebuffer& target) {
    const int32_t size = abi::bytes_per_pixel(target.format);
    for (int32_t y = 0; y < target.height; ++y) {
        for (int32_t x = 0; x < target.width; ++x) {
            const int32_t far_x = target.width - 1 - x;
            const int32_t far_y = target.height - 1 - y;
            const int32_t columns[] = {x, far_y, far_x, y};
            const int32_t rows[] = {y, x, far_y, far_x};
            const uint32_t value = convert(*picture++, target.format, x, y);
            std::byte* place = target.pixels + rows[target.turns] * target.pitch + columns[target.turns] * size;
            size == 4 ? std::memcpy(place, &value, 4) : std::memcpy(place, &value, 2);
        }
    }
}

} // namespace pipit::formats
