#pragma once

#include <pipit/assets.hpp>
#include <pipit/placement.hpp>

namespace pipit {

class Collider;

/// One bit for each texel of a picture: set if it is at least half opaque. It is made from the pack, so it is the
/// same on every screen. It is not state: make it in `Game::start`.
class Mask {
public:
    /// It has no texels.
    Mask() = default;
    /// Decodes an image, which takes a while.
    Mask(const Assets& assets, Image image);

    /// The mask of what `Canvas::draw` shows with this `source` and `flip`.
    [[nodiscard]] Mask part(const Rect& source, Flip flip = Flip::none) const;

    /// In texels.
    [[nodiscard]] int32_t width() const { return width_; }
    /// In texels.
    [[nodiscard]] int32_t height() const { return height_; }
    /// False outside it.
    [[nodiscard]] bool solid(int32_t x, int32_t y) const {
        return x >= 0 && x < width_ && y >= 0 && y < height_ && (word(x, y) >> x % 64 & 1) != 0;
    }

private:
    friend Collider;
    friend struct MaskKernels;

    static constexpr int32_t spare_rows = 32;
    /// The solid texels lie in an octagon, whose sides come in pairs that face these ways.
    static constexpr Vec2 facings[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}};

    Mask(int32_t width, int32_t height, float density);
    [[nodiscard]] int32_t stride() const { return height_ + spare_rows; }
    [[nodiscard]] const uint64_t& word(int32_t x, int32_t y) const { return words_[x / 64 * stride() + y]; }
    void set(int32_t x, int32_t y) { words_[x / 64 * stride() + y] |= uint64_t{1} << x % 64; }
    void measure();

    // Strips of 64 columns, a word to a row. Empty rows follow each strip, and an empty strip the last.
    Buffer<uint64_t> words_;
    int32_t width_ = 0;
    int32_t height_ = 0;
    // Reached only through a mask, so that a game with none links none of it.
    bool (*overlap_)(const Collider&, const Collider&) = nullptr;
    float density_ = 1;
    float low_[4]{};
    float high_[4]{};
    Vec2 center_;
    float radius_ = 0; // of a disc with as many texels
};

} // namespace pipit
