#pragma once

#include <pipit/base/color.hpp>
#include <pipit/base/geometry.hpp>

#include "support/files.hpp"

namespace pipit::tools {

/// Rows of straight-alpha colours, top first.
struct Bitmap {
    int32_t width = 0;
    int32_t height = 0;
    std::vector<Color> colors;

    [[nodiscard]] static Bitmap blank(int32_t width, int32_t height) {
        return {width, height, std::vector(static_cast<size_t>(width) * height, pipit::colors::transparent)};
    }

    bool operator==(const Bitmap&) const = default;
    [[nodiscard]] Color& at(int32_t x, int32_t y) { return colors[static_cast<size_t>(y) * width + x]; }
    [[nodiscard]] Color at(int32_t x, int32_t y) const { return colors[static_cast<size_t>(y) * width + x]; }
    /// Copies a part of another bitmap, so that its corner lands at `x`, `y`. It must lie within both.
    void paste(const Bitmap& from, const PixelRect& part, int32_t x, int32_t y);
};

/// Fails unless an image of this size is allowed.
void check_image_size(uint32_t width, uint32_t height);

/// Fails if a file only stands for one that Git LFS has not fetched.
void refuse_lfs_pointer(ByteView file);

/// Decodes a PNG, a JPEG or the first frame of an Aseprite file, whichever its first bytes say it is. The message does
/// not name the file.
[[nodiscard]] Bitmap import_image(ByteView file);
/// The same from a path, which the message names.
[[nodiscard]] Bitmap load_image(const fs::path& path);

/// A PNG's stored samples. Gamma and profiles are ignored, and 16-bit samples keep their high byte.
[[nodiscard]] Bitmap import_png(ByteView file);
/// A JPEG, turned as its Exif orientation says.
[[nodiscard]] Bitmap import_jpeg(ByteView file);

/// An 8-bit RGBA PNG.
[[nodiscard]] Bytes encode_png(const Bitmap& image);
/// The smallest PNG found that holds exactly these colours: indexed, grey or without alpha where it can be.
[[nodiscard]] Bytes encode_small_png(const Bitmap& image);

} // namespace pipit::tools
