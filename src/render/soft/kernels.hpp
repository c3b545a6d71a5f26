#pragma once

#include <pipit/abi/renderer.hpp>

#include "render/soft/scene.hpp"

namespace pipit::soft {

/// What a tile shows of an item.
struct Showing {
    Groups visible; ///< Groups that it may change, and that nothing in front hides.
    Groups solid;   ///< Groups in which every pixel is covered and, for a texture, opaque.
};

/// An item that shows in a tile. Unless it is painted whole, it has a `Showing` too.
struct Entry {
    enum class Way : uint32_t { general, stamp, whole_stamp };

    const Item* item;
    Way way;
    uint32_t strips; ///< For a stamp, a bit for each strip in which it shows.
};

/// The memory in which one thread paints tiles.
struct Workspace {
    Tile tile;
    alignas(64) Pixel source[strip_size]; ///< One strip of an item, on its way to being blended.
    Tile spare;                           ///< For turning a finished tile.
    /// The area that a polygon's edges add to the groups that they cross. All zero between polygons.
    alignas(64) int32_t areas[tile_strips][strip_size]{};
    Buffer<Entry> entries;
    Buffer<Showing> showings;
    uint32_t worker = 0; ///< The executor's number for its thread.
};

/// The kernels, compiled for one instruction set.
struct Kernels {
    const char* name;
    int32_t lanes; ///< The pixels in a vector.
    /// Paints one tile of a scene and writes it to `target`.
    void (*paint_tile)(const Scene& scene, int32_t column, int32_t row, const abi::Framebuffer& target,
                       Workspace& workspace);
    /// Paints one row of a scene that is `in_bands`. Null in a copy that is built for size.
    void (*paint_band)(const Scene& scene, int32_t row, const abi::Framebuffer& target);
};

/// Those that this CPU can run, fastest first. They all give the same bytes.
[[nodiscard]] std::span<const Kernels> usable_kernels();

} // namespace pipit::soft
