#pragma once

#include <span>
#include <vector>

#include <pipit/base/archive.hpp>
#include <pipit/base/color.hpp>

namespace pipit {

/// Pixels that the game sets itself, with straight alpha. It is a plain value: copy it, and list it in `state`.
/// Drawn, a pixel is one canvas unit. It is sent to the renderer only after it changes.
class Surface {
public:
    /// It has no pixels, and draws nothing.
    Surface() = default;
    /// Each side is held between 0 and 8,192.
    Surface(int32_t width, int32_t height, Color color = colors::transparent);

    /// In pixels. It is 0 if either side is.
    [[nodiscard]] int32_t width() const { return bytes_.empty() ? 0 : width_; }
    /// In pixels. It is 0 if either side is.
    [[nodiscard]] int32_t height() const { return bytes_.empty() ? 0 : height_; }

    /// One pixel; transparent outside the surface.
    [[nodiscard]] Color get(int32_t x, int32_t y) const {
        return contains(x, y) ? pixels()[y * width_ + x] : colors::transparent;
    }
    /// Replaces one pixel; does nothing outside the surface.
    void set(int32_t x, int32_t y, Color color) {
        if (contains(x, y)) edit([&](std::span<Color> all) { all[y * width_ + x] = color; });
    }
    /// Replaces every pixel.
    void fill(Color color);

    /// All the pixels, row by row from the top.
    [[nodiscard]] std::span<const Color> pixels() const {
        return {reinterpret_cast<const Color*>(bytes_.data()), bytes_.size() / sizeof(Color)};
    }
    /// Calls `change(std::span<Color>)` with all the pixels. Do not keep the span.
    void edit(auto&& change) {
        change(std::span<Color>(reinterpret_cast<Color*>(bytes_.data()), bytes_.size() / sizeof(Color)));
        changed_ = true;
    }

    void state(Archive& archive);

private:
    friend class Canvas;

    [[nodiscard]] bool contains(int32_t x, int32_t y) const { return x >= 0 && x < width() && y >= 0 && y < height_; }

    int32_t width_ = 0;
    int32_t height_ = 0;
    std::vector<uint8_t> bytes_; // as bytes, which an archive copies in one piece

    // How the renderer knows these pixels. The version is their hash, so it stays true through copies and loads.
    mutable uint64_t key_ = 0;
    mutable uint64_t version_ = 0;
    mutable bool changed_ = true;
};

} // namespace pipit
