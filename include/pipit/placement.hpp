#pragma once

// How images are laid out: one at a time, stretched as a panel, or as a grid of tiles.

#include <span>

#include <pipit/abi/draw.hpp>
#include <pipit/handles.hpp>

namespace pipit {

/// One factor for both axes, or one for each.
struct Scale : Vec2 {
    constexpr Scale(float both) : Vec2{both, both} {}
    constexpr Scale(float across, float down) : Vec2{across, down} {}
    constexpr Scale(Vec2 each) : Vec2(each) {}
};

/// The source rectangle that takes all of any image.
inline constexpr Rect whole_image{0, 0, 0x1p24f, 0x1p24f};

/// Where and how an image is drawn. Lengths are in canvas units, angles in radians.
struct Placement {
    Vec2 at{};
    float angle = 0;
    Scale scale = 1;
    Color tint = colors::white;
    float opacity = 1;
    Rect source = whole_image; ///< The part of the image to show.
    Vec2 pivot{0.5f, 0.5f};    ///< The point that is put at `at` and turned about, as a fraction of that part.
    Flip flip = Flip::none;
};

/// A distance in from each side of a rectangle, or one for all four.
struct Insets {
    constexpr Insets(float all) : Insets(all, all, all, all) {}
    constexpr Insets(float from_left, float from_top, float from_right, float from_bottom)
        : left(from_left), top(from_top), right(from_right), bottom(from_bottom) {}

    float left;
    float top;
    float right;
    float bottom;
};

/// How an image is stretched over a rectangle while its corners keep their shape.
struct NineSlice {
    Insets border = 0; ///< The part that does not stretch, in the image's units.
    float scale = 1;   ///< Of the border. It shrinks further if the rectangle is too small for it.
    Color tint = colors::white;
    Rect source = whole_image;
};

/// An image cut into a grid. Its tiles are numbered from 1, left to right and then down.
struct Tileset {
    Image image;
    Vec2 tile_size;
    float margin = 0;  ///< Around the grid.
    float spacing = 0; ///< Between tiles.
};

/// One cell of a layer. Number 0 is empty, as is one that the tileset lacks.
struct Tile {
    constexpr Tile(uint16_t tile_number = 0, Flip tile_flip = Flip::none) : number(tile_number), flip(tile_flip) {}

    uint16_t number;
    Flip flip;

    constexpr bool operator==(const Tile&) const = default;
    void state(auto& archive) { archive.parts(number, flip); }
};

/// A grid of tiles to draw.
struct TileLayer {
    std::span<const Tile> tiles; ///< Row by row, from the top.
    int32_t columns = 0;
    Vec2 at{}; ///< Its top left corner.
    Color tint = colors::white;
};

} // namespace pipit
