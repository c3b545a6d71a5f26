#include "render/gles/texture.hpp"

#include <utility>

namespace pipit::gles {

void Texture::allocate(Device& device, int32_t width, int32_t height, int32_t layers, const Pixel* pixels) {
    const bool fresh = parts_.name == 0;
    if (fresh) parts_ = {&device, Gl::make(device.GenTextures)};
    device.use_texture(parts_.name);
    if (fresh) {
        device.TexParameteri(gl::texture_2d_array, gl::texture_min_filter, gl::linear);
        device.TexParameteri(gl::texture_2d_array, gl::texture_wrap_s, gl::clamp_to_edge);
        device.TexParameteri(gl::texture_2d_array, gl::texture_wrap_t, gl::clamp_to_edge);
    }
    device.TexImage3D(gl::texture_2d_array, 0, gl::rgba8, width, height, layers, 0, gl::rgba, gl::unsigned_byte,
                      pixels);
    parts_.width = width;
    parts_.height = height;
    parts_.layers = layers;
    parts_.columns = 0;
    parts_.picture = {0, 0, width, height};
}

void Texture::allocate_picture(Device& device, int32_t width, int32_t height, const Pixel* pixels) {
    if (max(width, height) <= device.max_texture_side) return allocate(device, width, height, 1, pixels);
    const auto divide_up = [](int32_t a, int32_t b) { return (a + b - 1) / b; };
    const int32_t columns = divide_up(width, device.max_texture_side - 1);
    const int32_t rows = divide_up(height, device.max_texture_side - 1);
    allocate(device, divide_up(width, columns) + 1, divide_up(height, rows) + 1, columns * rows);
    parts_.columns = columns;
    parts_.picture = {0, 0, width, height};
    if (!pixels) return;
    device.PixelStorei(gl::unpack_row_length, width);
    for (int32_t layer = 0; layer < layers(); ++layer) {
        const PixelRect part = tile(layer);
        write({0, 0, part.width(), part.height()}, layer, pixels + size_t{1} * part.top * width + part.left);
    }
    device.PixelStorei(gl::unpack_row_length, 0);
}

PixelRect Texture::tile(int32_t layer) const {
    if (columns() == 0) return parts_.picture;
    const int32_t left = layer % columns() * (width() - 1);
    const int32_t top = layer / columns() * (height() - 1);
    return intersection({left, top, left + width(), top + height()}, parts_.picture);
}

bool Texture::resize(Device& device, int32_t width, int32_t height) {
    if (parts_.picture == PixelRect{0, 0, width, height}) return false;
    allocate_picture(device, width, height);
    return true;
}

void Texture::write(const PixelRect& part, int32_t layer, const Pixel* pixels) {
    parts_.device->use_texture(parts_.name);
    parts_.device->TexSubImage3D(gl::texture_2d_array, 0, part.left, part.top, layer, part.width(), part.height(), 1,
                                 gl::rgba, gl::unsigned_byte, pixels);
}

void Texture::copy(Texture& source, int32_t source_layer, int32_t layer) {
    source.use_as_target(source_layer);
    parts_.device->use_texture(parts_.name);
    parts_.device->CopyTexSubImage3D(gl::texture_2d_array, 0, 0, 0, layer, 0, 0, min(width(), source.width()),
                                     min(height(), source.height()));
}

void Texture::use_as_target(int32_t layer) {
    Device& device = *parts_.device;
    if (parts_.framebuffer == 0) parts_.framebuffer = Gl::make(device.GenFramebuffers);
    device.use_framebuffer(parts_.framebuffer);
    if (std::exchange(parts_.attached_layer, layer) == layer) return;
    device.FramebufferTextureLayer(gl::framebuffer, gl::color_attachment0, parts_.name, 0, layer);
}

void Texture::release() {
    if (parts_.framebuffer != 0) parts_.device->delete_framebuffer(parts_.framebuffer);
    if (parts_.name != 0) parts_.device->delete_texture(parts_.name);
    parts_ = {};
}

void Texture::swap(Texture& other) noexcept { std::swap(parts_, other.parts_); }

} // namespace pipit::gles
