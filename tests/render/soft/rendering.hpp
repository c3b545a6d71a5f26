#pragma once

#include "render/frame.hpp"
#include "render/soft/renderer.hpp"
#include "support/memory_assets.hpp"

namespace pipit::test {

[[nodiscard]] inline abi::Framebuffer framebuffer_of(Picture& picture) {
    return {reinterpret_cast<std::byte*>(picture.pixels.data()), picture.width, picture.height, picture.width * 4};
}

[[nodiscard]] inline Picture render(soft::Renderer& renderer, const Frame& frame, int32_t width, int32_t height) {
    Picture picture(width, height, 0x5a5a5a5a);
    const abi::DrawList list = frame.list();
    const abi::Framebuffer target = framebuffer_of(picture);
    renderer.render(&list, &target);
    return picture;
}

} // namespace pipit::test
