#include <cstdio> // jpeglib.h needs it first.

#include <jpeglib.h>

#include <jerror.h>

#include "import/image.hpp"
#include "import/long_jump.hpp"

namespace pipit::tools {
namespace {

void on_error(j_common_ptr jpeg) {
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    static_cast<LongJump*>(jpeg->client_data)->escape(cause);
}

/// When data is missing or corrupt, libjpeg only warns, and fills in grey. The other warnings cost no pixels.
void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                          code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) on_error(jpeg);
}

struct Decoder {
    LongJump jump{"the JPEG cannot be read ({}); export it again"};
    jpeg_error_mgr errors{};
    jpeg_decompress_struct jpeg{};

    Decoder() {
        jpeg.err = jpeg_std_error(&errors);
        jpeg.client_data = &jump;
        errors.error_exit = on_error;
        errors.emit_message = on_message;
    }
    ~Decoder() { jpeg_destroy_decompress(&jpeg); }
};

/// The Exif orientation, from 1 (upright) to 8.
uint32_t orientation_of(const jpeg_decompress_struct& jpeg) {
    using namespace std::string_view_literals;
    for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker; marker = marker->next) {
        std::string_view tiff(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (!tiff.starts_with("Exif\0\0"sv)) continue;
        tiff.remove_prefix(6);
        const auto number = [tiff, big_endian = tiff.starts_with("MM")](uint64_t offset, uint32_t size) {
            uint32_t value = 0;
            for (uint32_t i = 0; i < size && offset + size <= tiff.size(); ++i)
                value = value << 8 | static_cast<uint8_t>(tiff[offset + (big_endian ? i : size - 1 - i)]);
            return value;
        };
        // The first directory is a count, then entries of 12 bytes: tag, type, count and value.
        constexpr uint32_t orientation_tag = 0x112;
        const uint64_t directory = number(4, 4);
        for (uint64_t i = 0; i < number(directory, 2); ++i) {
            const uint64_t entry = directory + 2 + 12 * i;
            const uint32_t value = number(entry + 8, 2);
            if (number(entry, 2) == orientation_tag && value >= 1 && value <= 8) return value;
        }
    }
    return 1;
}

Color from_cmyk(const JSAMPLE* ink, bool inverted) {
    const auto light = [&](int i) { return inverted ? ink[i] : 255 - ink[i]; };
    const auto channel = [&](int i) { return static_cast<uint8_t>((light(i) * light(3) + 127) / 255); };
    return {channel(0), channel(1), channel(2)};
}

} // namespace

Bitmap import_jpeg(ByteView file) {
    Decoder decoder;
    jpeg_decompress_struct& jpeg = decoder.jpeg;
    decoder.jump.guard([&] {
        jpeg_create_decompress(&jpeg);
        jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(file.data()), file.size());
        jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xffff);
        jpeg_read_header(&jpeg, TRUE);
    });
    check_image_size(jpeg.image_width, jpeg.image_height);
    const auto width = static_cast<int32_t>(jpeg.image_width);
    const auto height = static_cast<int32_t>(jpeg.image_height);
    const bool cmyk = jpeg.out_color_space == JCS_CMYK;
    if (!cmyk) jpeg.out_color_space = JCS_RGB;

    // Each orientation is some of three moves: reverse the columns, reverse the rows, then swap the axes.
    const uint32_t orientation = orientation_of(jpeg);
    const bool reverse_columns = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool reverse_rows = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const bool swap_axes = orientation >= 5;

    Bitmap image{swap_axes ? height : width, swap_axes ? width : height,
                 std::vector<Color>(size_t{1} * width * height)};
    std::vector<JSAMPLE> line(size_t{4} * width);
    decoder.jump.guard([&] {
        jpeg_start_decompress(&jpeg);
        for (int32_t y = 0; y < height; ++y) {
            JSAMPLE* sample = line.data();
            jpeg_read_scanlines(&jpeg, &sample, 1);
            const int32_t row = reverse_rows ? height - 1 - y : y;
            for (int32_t x = 0; x < width; ++x, sample += jpeg.output_components) {
                const int32_t column = reverse_columns ? width - 1 - x : x;
                image.colors[swap_axes ? column * height + row : row * width + column] =
                    cmyk ? from_cmyk(sample, jpeg.saw_Adobe_marker) : Color{sample[0], sample[1], sample[2]};
            }
        }
    });
    return image;
}

} // namespace pipit::tools
