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
}

bool Texture::resize(Device& device, int32_t width, int32_t height) {
    if (width == parts_.width && height == parts_.height) return false;
    allocate(device, width, height, 1);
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
