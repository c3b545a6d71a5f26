#pragma once

#include <pipit/abi/event.hpp>
#include <pipit/base/buffer.hpp>
#include <pipit/base/result.hpp>

namespace pipit::platform {

/// A frame buffer in memory, in a screen's own format and rotation.
class Picture {
public:
    /// Takes the shape of `screen`. If that is a change, the pixels are undefined until drawn.
    const abi::Framebuffer& fit(const abi::Screen& screen);
    [[nodiscard]] const abi::Framebuffer& framebuffer() const { return framebuffer_; }

    /// Writes a row of the upright picture as red, green and blue bytes.
    void read_row(int32_t y, uint8_t* rgb) const;
    /// Of the upright picture as `read_row` gives it.
    [[nodiscard]] uint64_t hash() const;
    Result<> save_png(const std::string& path) const;

private:
    Buffer<std::byte> memory_;
    abi::Framebuffer framebuffer_;
};

} // namespace pipit::platform
