#include "import/image.hpp"

#include "formats/png.hpp"
#include "support/failure.hpp"

namespace pipit::tools {

void check_image_size(uint32_t width, uint32_t height) {
    if (!formats::is_valid_image_size(width, height))
        fail("the image is {0}x{1}, and the limit is {2}x{2}; scale it down or split it", width, height,
             abi::max_image_side);
}

Bitmap import_image(ByteView file) {
    const std::string_view start = text_of(file);
    if (start.starts_with("\x89PNG")) return import_png(file);
    if (start.starts_with("\xff\xd8")) return import_jpeg(file);
    if (start.starts_with("version https://git-lfs")) fail("it is only a Git LFS pointer; run `git lfs pull`");
    fail("it is {}; export it as PNG or JPEG", file.empty() ? "empty" : "neither a PNG nor a JPEG image");
}

Bitmap load_image(const fs::path& path) {
    const Bytes file = read_file(path);
    return at_place(path.string(), [&] { return import_image(file); });
}

} // namespace pipit::tools
