#include <pipit/surface.hpp>

#include <pipit/abi/draw.hpp>

namespace pipit {
namespace {

int32_t side(int32_t wanted) { return clamp(wanted, 0, abi::max_image_side); }

size_t byte_count(int32_t width, int32_t height) { return static_cast<size_t>(width) * height * sizeof(Color); }

} // namespace

Surface::Surface(int32_t width, int32_t height, Color color)
    : width_(side(width)), height_(side(height)), bytes_(byte_count(width_, height_)) {
    fill(color);
}

void Surface::fill(Color color) {
    edit([color](std::span<Color> all) {
        for (Color& pixel : all) pixel = color;
    });
}

void Surface::state(Archive& archive) {
    if (bytes_.empty()) width_ = height_ = 0;
    archive.parts(width_, height_, bytes_);
    if (!archive.loading()) return;
    changed_ = true;
    if (width_ != side(width_) || height_ != side(height_) || bytes_.size() != byte_count(width_, height_)) {
        archive.fail();
        bytes_.clear();
    }
}

} // namespace pipit
