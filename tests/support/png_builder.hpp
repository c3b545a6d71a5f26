#pragma once

// Writes PNG files from known samples, with no library, so that decoders are checked against the format itself.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <pipit/base/color.hpp>
#include <pipit/base/hash.hpp>

namespace pipit::test {

struct PngSpec {
    enum Type : uint8_t { grey = 0, rgb = 2, indexed = 3, grey_alpha = 4, rgba = 6 };

    uint32_t width = 1;
    uint32_t height = 1;
    Type type = rgba;
    uint32_t depth = 8;
    bool interlaced = false;
    std::vector<uint32_t> samples;
    std::vector<std::pair<std::string, std::string>> chunks; ///< Between the header and the pixels.

    [[nodiscard]] uint32_t channels() const { return type == rgb ? 3 : type == grey_alpha ? 2 : type == rgba ? 4 : 1; }
};

inline std::string big_endian(uint32_t value, int size = 4) {
    std::string bytes;
    while (size-- > 0) bytes += static_cast<char>(value >> 8 * size);
    return bytes;
}

inline std::string png_chunk(const std::string& name, const std::string& data) {
    uint32_t crc = ~0u;
    for (const char c : name + data) {
        crc ^= static_cast<uint8_t>(c);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return big_endian(data.size()) + name + data + big_endian(~crc);
}

/// A zlib stream of one stored block, so of under 64 KiB.
inline std::string stored_zlib(const std::string& data) {
    uint32_t low = 1;
    uint32_t high = 0;
    for (const char c : data) low = (low + static_cast<uint8_t>(c)) % 65521, high = (high + low) % 65521;
    const auto size = static_cast<uint32_t>((data.size() & 0xff) << 8 | data.size() >> 8);
    return "\x78\x01\x01" + big_endian(size, 2) + big_endian(~size, 2) + data + big_endian(high << 16 | low);
}

inline std::string png_rows(const PngSpec& png) {
    struct Pass {
        uint32_t x, y, step_x, step_y;
    };
    std::vector<Pass> passes = {{0, 0, 1, 1}};
    if (png.interlaced)
        passes = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    std::string rows;
    for (const Pass pass : passes) {
        for (uint32_t y = pass.y; y < png.height && pass.x < png.width && !png.samples.empty(); y += pass.step_y) {
            rows += '\0';
            uint32_t bits = 0;
            for (uint32_t x = pass.x; x < png.width; x += pass.step_x) {
                for (uint32_t channel = 0; channel < png.channels(); ++channel) {
                    const uint32_t sample = png.samples[(y * png.width + x) * png.channels() + channel];
                    for (uint32_t bit = png.depth; bit-- > 0; ++bits) {
                        if (bits % 8 == 0) rows += '\0';
                        rows.back() = static_cast<char>(rows.back() | (sample >> bit & 1) << (7 - bits % 8));
                    }
                }
            }
        }
    }
    return rows;
}

inline std::vector<std::byte> build_png(const PngSpec& png) {
    std::string file = "\x89PNG\r\n\x1a\n";
    file += png_chunk("IHDR", big_endian(png.width) + big_endian(png.height) + big_endian(png.depth, 1) +
                                  big_endian(png.type, 1) + big_endian(png.interlaced, 3));
    for (const auto& [name, data] : png.chunks) file += png_chunk(name, data);
    file += png_chunk("IDAT", stored_zlib(png_rows(png))) + png_chunk("IEND", "");
    const auto* first = reinterpret_cast<const std::byte*>(file.data());
    return {first, first + file.size()};
}

/// A file, and the colours that it stores.
struct PngCase {
    std::string name;
    std::vector<std::byte> file;
    int32_t width;
    int32_t height;
    std::vector<Color> colors;
};

/// Random samples, with a gamma that must be ignored. `transparent` adds a palette's alphas, or a colour key.
inline PngCase random_png(PngSpec png, bool transparent, uint64_t seed) {
    const auto next = [&seed](uint32_t limit) { return static_cast<uint32_t>(scramble(++seed) % limit); };
    const uint32_t levels = 1u << png.depth;
    const uint32_t channels = png.channels();
    png.samples.resize(png.width * png.height * channels);
    for (uint32_t& sample : png.samples) sample = next(levels);
    png.chunks = {{"gAMA", big_endian(250000)}};

    std::string palette;
    std::string transparency;
    if (png.type == PngSpec::indexed) {
        for (uint32_t i = 0; i < levels; ++i) palette += big_endian(next(1 << 24), 3);
        for (uint32_t i = 0; transparent && i < levels - 1; ++i) transparency += big_endian(next(256), 1);
        png.chunks.emplace_back("PLTE", palette);
    } else if (transparent) {
        for (uint32_t i = 0; i < channels; ++i) transparency += big_endian(png.samples[i], 2);
    }
    if (transparent) png.chunks.emplace_back("tRNS", transparency);

    std::vector<Color> colors;
    for (auto pixel = png.samples.begin(); pixel != png.samples.end(); pixel += channels) {
        const auto level = [&](uint32_t i) {
            return static_cast<uint8_t>(png.depth == 16 ? pixel[i] >> 8 : pixel[i] * 255 / max(levels - 1, 1u));
        };
        Color c = channels >= 3 ? Color{level(0), level(1), level(2)} : Color{level(0), level(0), level(0)};
        if (png.type == PngSpec::indexed) {
            const auto part = [&](uint32_t i) { return static_cast<uint8_t>(palette[*pixel * 3 + i]); };
            c = {part(0), part(1), part(2)};
            if (*pixel < transparency.size()) c.a = static_cast<uint8_t>(transparency[*pixel]);
        } else if (channels % 2 == 0) {
            c.a = level(channels - 1);
        } else if (transparent && std::equal(pixel, pixel + channels, png.samples.begin())) {
            c.a = 0;
        }
        colors.push_back(c);
    }
    const std::string name = "type " + std::to_string(png.type) + ", depth " + std::to_string(png.depth) +
                             (png.interlaced ? ", interlaced" : "") + (transparent ? ", tRNS" : "");
    return {name, build_png(png), static_cast<int32_t>(png.width), static_cast<int32_t>(png.height), colors};
}

/// Every colour type at every depth, interlaced or not, with and without transparency.
inline std::vector<PngCase> every_kind_of_png() {
    std::vector<PngCase> cases;
    for (const auto type : {PngSpec::grey, PngSpec::rgb, PngSpec::indexed, PngSpec::grey_alpha, PngSpec::rgba}) {
        const bool packs = type == PngSpec::grey || type == PngSpec::indexed;
        for (uint32_t depth = packs ? 1 : 8; depth <= (type == PngSpec::indexed ? 8u : 16u); depth *= 2) {
            for (const bool interlaced : {false, true}) {
                const PngSpec png{19, 15, type, depth, interlaced};
                cases.push_back(random_png(png, false, uint64_t{cases.size()} << 32));
                if (type < PngSpec::grey_alpha) cases.push_back(random_png(png, true, uint64_t{cases.size()} << 32));
            }
        }
    }
    return cases;
}

} // namespace pipit::test
