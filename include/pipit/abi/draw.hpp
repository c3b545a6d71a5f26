#pragma once

// One frame's drawing as plain records. `Canvas` writes them and a renderer paints them.
// Any float may be NaN, infinite or huge: a renderer draws such a record in part or not at all, and does no harm.

#include <pipit/abi/module.hpp>
#include <pipit/base/color.hpp>
#include <pipit/base/geometry.hpp>

namespace pipit {

/// How a colour meets the one below. `add` and `multiply` leave the alpha below as it is.
enum class Blend : uint8_t { normal, add, multiply };

/// How an image is read between its texels. Neither reads outside the source rectangle.
enum class Filter : uint8_t { nearest, bilinear };

/// Mirrors an image within its own rectangle. `diagonal` swaps X and Y first, as Tiled does.
enum class Flip : uint8_t { none = 0, x = 1, y = 2, diagonal = 4 };

constexpr Flip operator|(Flip a, Flip b) { return static_cast<Flip>(static_cast<int>(a) | static_cast<int>(b)); }
/// True if `set` has any of the flips in `flag`.
[[nodiscard]] constexpr bool has(Flip set, Flip flag) { return (static_cast<int>(set) & static_cast<int>(flag)) != 0; }

} // namespace pipit

namespace pipit::abi {

/// An image id with this bit set is an index into `DrawList::textures`. Other ids are assets, and 0 is nothing.
inline constexpr uint32_t frame_texture_bit = 0x80000000;

/// The longest side of an image, a surface, a render target or the screen, in pixels.
inline constexpr int32_t max_image_side = 8192;

/// The part of an image that a sprite shows, and the point that it hangs from.
struct Cut {
    Rect source; ///< In the image's units; rounded to texels and clipped to the image. No width means all of it.
    Vec2 pivot;  ///< A fraction of the drawn rectangle.
};

/// An image's rectangle is moved so that its pivot is at the origin, scaled, turned, moved to `at`, and then mapped
/// by the batch's transform. A pixel is drawn if its centre is inside; top and left edges count as inside.
///
/// With no angle, a renderer finds the edges as `at + (0 or 1 - pivot) * size * scale` before it applies the
/// transform. Sprites that share an edge then share it exactly on the screen, so tiles show no seam.
struct Sprite {
    static constexpr int flip_shift = 29;

    Vec2 at;
    Vec2 scale;
    float angle;
    Color tint;
    uint32_t image;
    /// An index into `DrawList::cuts`, and a `Flip` above it. Cut 0 is always the whole image, hung from its centre.
    uint32_t cut_and_flip;

    [[nodiscard]] constexpr uint32_t cut() const { return cut_and_flip & ((1u << flip_shift) - 1); }
    [[nodiscard]] constexpr Flip flip() const { return static_cast<Flip>(cut_and_flip >> flip_shift); }
};

enum class PaintKind : uint32_t { solid, linear, radial };

/// A colour, or a gradient between two that are mixed premultiplied. Points are in the batch's space.
struct Paint {
    PaintKind kind;
    Color color; ///< At `from`, which is a radial gradient's centre.
    Color other; ///< At `to` and beyond; for a radial gradient, that far from the centre.
    Vec2 from;
    Vec2 to;
};

/// An anti-aliased rounded rectangle at any angle, which also serves for circles and lines. Its batch's transform
/// keeps angles (no shear, equal scales); under any other, `Canvas` records a polygon.
///
/// With `d` the signed distance from a pixel's centre to the outline, in pixels, coverage is
/// `clamp(0.5 - d) - clamp(0.5 - d - stroke)`. A side thinner than a pixel is drawn one pixel thick, and fainter.
struct Box {
    Vec2 center;
    Vec2 axis; ///< The unit direction of its width.
    Vec2 half_size;
    float radius; ///< Of the corners.
    float stroke; ///< The width of an outline that lies inside the box; 0 fills it.
    Paint paint;
};

struct Edge {
    Vec2 from;
    Vec2 to;
};

/// Closed loops of edges, in any order. A pixel's coverage is the size of the signed area that they enclose in it,
/// up to 1: loops that turn the same way join, and one that turns the other way cuts a hole.
struct Polygon {
    uint32_t first_edge;
    uint32_t edge_count;
    Paint paint;
};

/// One shape from a font. `glyph_raster` in `formats/` says how it lands on pixels.
struct Glyph {
    Vec2 at; ///< The pen's place on the baseline.
    uint32_t font;
    uint32_t index; ///< Into the font's glyphs.
    float size;     ///< Of the em square.
    Color color;
};

enum class RecordKind : uint8_t { sprite, box, polygon, glyph };

/// A run of records of one kind, drawn in order with the same settings.
struct Batch {
    Transform transform; ///< To the pixels of its pass.
    PixelRect clip;      ///< Inside the pass's view.
    uint32_t first;      ///< Into the array of its kind.
    uint32_t count;
    uint32_t material; ///< Room for custom shaders; 0 is the built-in one.
    RecordKind kind;
    Blend blend;
    Filter filter;
    uint8_t reserved;
};

/// An image that the game makes: a render target or a `Surface`. A renderer keeps it under its key for a while.
/// If the renderer does not hold this version, the same list brings its pixels or a pass that draws it.
struct FrameTexture {
    static constexpr uint32_t no_pixels = UINT32_MAX;

    uint64_t key;
    uint64_t version;
    int32_t width; ///< In texels, from 1 to `max_image_side`.
    int32_t height;
    float density;        ///< Texels to a unit.
    uint32_t first_pixel; ///< Its rows in `DrawList::pixels`, top first, or `no_pixels`.
};

/// Clears a texture or the screen, and draws batches on it, back to front.
struct Pass {
    static constexpr uint32_t screen = UINT32_MAX;

    uint32_t texture; ///< An index into `DrawList::textures`, or `screen`. A pass never reads its own texture.
    Color clear;      ///< Fills `view`. The screen is opaque, and black outside it.
    PixelRect view;
    uint32_t first_batch;
    uint32_t batch_count;
};

struct SceneList;

/// A frame's 3D drawing, which `scene.hpp` describes.
struct Scenes {
    const SceneList* list = nullptr; ///< Null if there is none.
    uint64_t (*hash)(const SceneList* list, uint64_t seed) = nullptr;
    uint32_t bytes = 0; ///< About how much `hash` reads.
};

struct DrawList {
    uint32_t size = sizeof(DrawList);
    Array<Pass> passes; ///< In the order to draw them. The screen's is last.
    Array<Batch> batches;
    Array<Sprite> sprites;
    Array<Cut> cuts;
    Array<Box> boxes;
    Array<Polygon> polygons;
    Array<Edge> edges;
    Array<Glyph> glyphs;
    Array<FrameTexture> textures; ///< No two have the same key.
    Array<Pixel> pixels;
    Scenes scenes;

    /// `scenes`, which the list of a game built before there was 3D does not reach.
    [[nodiscard]] Scenes scenes_if_any() const { return size >= sizeof(DrawList) ? scenes : Scenes{}; }
};

static_assert(sizeof(Sprite) == 32 && sizeof(Box) == 60 && sizeof(Glyph) == 24 && sizeof(Batch) == 56);

} // namespace pipit::abi
