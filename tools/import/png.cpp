#include <png.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "import/image.hpp"
#include "import/long_jump.hpp"

namespace pipit::tools {
namespace {

void on_error(png_structp png, const char* cause) { static_cast<LongJump*>(png_get_error_ptr(png))->escape(cause); }
void on_warning(png_structp, const char*) {}

struct PngReader {
    LongJump jump{"the PNG is damaged ({}); export it again"};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &jump, on_error, on_warning);
    png_infop info = png_create_info_struct(png);

    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }
};

struct Writer {
    LongJump jump{"cannot make a PNG: {}"};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &jump, on_error, on_warning);
    png_infop info = png_create_info_struct(png);

    ~Writer() { png_destroy_write_struct(&png, &info); }
};

void read_bytes(png_structp png, png_bytep out, size_t size) {
    ByteView& rest = *static_cast<ByteView*>(png_get_io_ptr(png));
    if (size > rest.size()) png_error(png, "it is cut short");
    std::memcpy(out, rest.data(), size);
    rest = rest.subspan(size);
}

void write_bytes(png_structp png, png_bytep data, size_t size) {
    Bytes& out = *static_cast<Bytes*>(png_get_io_ptr(png));
    const ByteView added = std::as_bytes(std::span(data, size));
    out.insert(out.end(), added.begin(), added.end());
}

/// An image as a PNG stores it, with a byte for each sample.
struct Samples {
    int color_type = PNG_COLOR_TYPE_RGBA;
    int bit_depth = 8;
    std::vector<uint8_t> bytes;
    std::vector<png_color> palette;
    std::vector<uint8_t> palette_alpha;
};

Samples direct_samples(const Bitmap& image, bool color, bool alpha) {
    Samples samples{(color ? PNG_COLOR_MASK_COLOR : 0) | (alpha ? PNG_COLOR_MASK_ALPHA : 0)};
    samples.bytes.resize(image.colors.size() * (1 + 2 * color + alpha));
    uint8_t* next = samples.bytes.data();
    for (const Color c : image.colors) {
        *next++ = c.r;
        if (color) *next++ = c.g, *next++ = c.b;
        if (alpha) *next++ = c.a;
    }
    return samples;
}

/// Nothing if the image has too many colours.
std::optional<Samples> indexed_samples(const Bitmap& image) {
    Samples samples{PNG_COLOR_TYPE_PALETTE, 1};
    std::unordered_map<uint32_t, uint8_t> places;
    Color previous;
    for (const Color c : image.colors) {
        if (!samples.bytes.empty() && c == previous) {
            samples.bytes.push_back(samples.bytes.back());
            continue;
        }
        const auto [place, added] = places.try_emplace(std::bit_cast<uint32_t>(c), places.size());
        if (places.size() > PNG_MAX_PALETTE_LENGTH) return {};
        if (added) {
            samples.palette.push_back({c.r, c.g, c.b});
            samples.palette_alpha.push_back(c.a);
        }
        samples.bytes.push_back(place->second);
        previous = c;
    }
    while (!samples.palette_alpha.empty() && samples.palette_alpha.back() == 255) samples.palette_alpha.pop_back();
    while (places.size() > size_t{1} << samples.bit_depth) samples.bit_depth *= 2;
    return samples;
}

/// Beyond this many pixels, the best compression takes too long for what it saves.
bool is_large(const Bitmap& image) { return image.colors.size() > 512 * 512; }

Bytes write_png(const Bitmap& image, const Samples& samples) {
    Bytes file;
    Writer writer;
    writer.jump.guard([&, png = writer.png, info = writer.info] {
        png_set_write_fn(png, &file, write_bytes, [](png_structp) {});
        png_set_IHDR(png, info, image.width, image.height, samples.bit_depth, samples.color_type, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        if (!samples.palette.empty())
            png_set_PLTE(png, info, samples.palette.data(), static_cast<int>(samples.palette.size()));
        if (!samples.palette_alpha.empty())
            png_set_tRNS(png, info, samples.palette_alpha.data(), static_cast<int>(samples.palette_alpha.size()),
                         nullptr);
        png_set_compression_level(png, is_large(image) ? 6 : 9);
        png_set_compression_buffer_size(png, 1 << 16);
        png_write_info(png, info);
        png_set_packing(png);
        const size_t row_bytes = samples.bytes.size() / image.height;
        for (int32_t y = 0; y < image.height; ++y) png_write_row(png, samples.bytes.data() + y * row_bytes);
        png_write_end(png, nullptr);
    });
    return file;
}

} // namespace

Bitmap import_png(ByteView file) {
    PngReader reader;
    png_structp png = reader.png;
    reader.jump.guard([&] {
        png_set_read_fn(png, &file, read_bytes);
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Skips every chunk but those that hold samples, so gamma and profiles can neither apply nor be at fault.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
        png_read_info(png, reader.info);
    });
    const uint32_t width = png_get_image_width(png, reader.info);
    const uint32_t height = png_get_image_height(png, reader.info);
    check_image_size(width, height);

    Bitmap image{static_cast<int32_t>(width), static_cast<int32_t>(height), std::vector<Color>(size_t{width} * height)};
    std::vector<png_bytep> rows(height);
    for (size_t y = 0; y < height; ++y) rows[y] = reinterpret_cast<png_bytep>(&image.colors[y * width]);
    reader.jump.guard([&] {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
        png_read_image(png, rows.data());
    });
    return image;
}

Bytes encode_png(const Bitmap& image) { return write_png(image, direct_samples(image, true, true)); }

Bytes encode_small_png(const Bitmap& image) {
    Bytes indexed;
    if (const std::optional<Samples> samples = indexed_samples(image)) indexed = write_png(image, *samples);
    if (!indexed.empty() && is_large(image)) return indexed;

    const auto any = [&](auto test) { return std::any_of(image.colors.begin(), image.colors.end(), test); };
    const bool color = any([](Color c) { return c.r != c.g || c.r != c.b; });
    const bool alpha = any([](Color c) { return c.a != 255; });
    Bytes direct = write_png(image, direct_samples(image, color, alpha));
    return !indexed.empty() && indexed.size() < direct.size() ? std::move(indexed) : std::move(direct);
}

} // namespace pipit::tools
