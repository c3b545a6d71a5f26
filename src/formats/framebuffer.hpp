#pragma once

#include <pipit/abi/renderer.hpp>

namespace pipit::formats {

/// Writes a picture of the frame buffer's size in its format and rotation, one pixel at a time. The 16-bit formats
/// are dithered.
void write_framebuffer(const Pixel* picture, const abi::Framebuffer& target);

} // namespace pipit::formats
