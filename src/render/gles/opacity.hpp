#pragma once

#include <pipit/base/buffer.hpp>
#include <pipit/base/color.hpp>
#include <pipit/base/geometry.hpp>

namespace pipit::gles {

/// Two rectangles within a part of an image, from that part's corner.
struct Extents {
    PixelRect shown; ///< No pixel that samples outside it changes, with either filter.
    PixelRect solid; ///< Every pixel that samples inside it is opaque. It may be empty.
};

/// Which of an image's texels show and which are opaque, in two bits a texel.
class Opacity {
public:
    void read(const Pixel* pixels, int32_t width, int32_t height);
    /// Takes time in proportion to the area over 64.
    [[nodiscard]] Extents extents(const PixelRect& part) const;

private:
    using Word = uint64_t;

    [[nodiscard]] PixelRect shown(const PixelRect& part) const;
    [[nodiscard]] PixelRect solid(const PixelRect& part) const;

    int32_t row_words_ = 0;
    Buffer<Word> showing_;
    Buffer<Word> see_through_;
};

} // namespace pipit::gles
