#include "import/image.hpp"

#include <algorithm>

#include "formats/png.hpp"
#include "import/aseprite/sprite.hpp"
#include "support/failure.hpp"

namespace pipit::tools {

void Bitmap::paste(const Bitmap& from, const PixelRect& part, int32_t x, int32_t y) {
    if (part.empty()) return;
    for (int32_t row = 0; row < part.height(); ++row) {
        const size_t start = static_cast<size_t>(part.top + row) * from.width + part.left;
        std::copy_n(&from.colors[start], part.width(), &at(x, y + row));
    }
}

void check_image_size(uint32_t width, uint32_t height) {
    if (!formats::is_valid_image_size(width, height))
        fail("the image is {0}x{1}, and the limit is {2}x{2}; scale it down or split it", width, height,
             abi::max_image_side);
}

void refuse_lfs_pointer(ByteView file) {
    if (text_of(file).starts_with("version https://git-lfs")) fail("it is only a Git LFS pointer; run `git lfs pull`");
}

Bitmap import_image(ByteView file) {
    const std::string_view start = text_of(file);
    if (start.starts_with("\x89PNG")) return import_png(file);
    if (start.starts_with("\xff\xd8")) return import_jpeg(file);
    if (is_aseprite(file)) return import_aseprite(file).render(0);
    refuse_lfs_pointer(file);
    fail("it is {}; export it as PNG or JPEG", file.empty() ? "empty" : "neither a PNG nor a JPEG image");
}

Bitmap load_image(const fs::path& path) {
    const Bytes file = read_file(path);
    return at_place(path.string(), [&] { return import_image(file); });
}

} // namespace pipit::tools
