#include "render/gles/device.hpp"

namespace pipit::gles {

void Device::use_program(Name program) {
    if (change(program_, program)) UseProgram(program);
}

void Device::use_framebuffer(Name name) {
    if (change(framebuffer_, name)) BindFramebuffer(gl::framebuffer, name);
}

void Device::use_viewport(int32_t width, int32_t height) {
    if (change(viewport_, {0, 0, width, height})) Viewport(0, 0, width, height);
}

void Device::use_scissor(const PixelRect& rows) {
    if (change(scissor_, rows)) Scissor(rows.left, rows.top, rows.width(), rows.height());
}

void Device::use_texture(Name texture) {
    if (change(texture_, texture)) BindTexture(gl::texture_2d_array, texture);
}

void Device::use_blend(bool multiply) {
    if (!change(source_factor_, multiply ? gl::dst_color : gl::one)) return;
    // For alpha, multiplication gives a * below + (1 - a) * below, which leaves it as it is.
    BlendFunc(source_factor_, gl::one_minus_src_alpha);
}

void Device::use_depth(DepthUse use) {
    if (!change(depth_, use)) return;
    const bool colors = use != DepthUse::write;
    (use == DepthUse::none ? Disable : Enable)(gl::depth_test);
    DepthMask(use != DepthUse::test); // Clearing needs it too.
    ColorMask(colors, colors, colors, colors);
}

void Device::delete_texture(Name texture) {
    if (texture_ == texture) texture_ = 0;
    DeleteTextures(1, &texture);
}

void Device::delete_framebuffer(Name name) {
    if (framebuffer_ == name) framebuffer_ = 0;
    DeleteFramebuffers(1, &name);
}

} // namespace pipit::gles
