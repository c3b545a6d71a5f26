#pragma once

// A cooked sprite sheet. Lengths are in canvas units, whatever the size of the art.

#include <pipit/base/geometry.hpp>
#include <pipit/detail/table.hpp>

namespace pipit::cooked {

using detail::Table;

struct SheetFrame {
    Rect source;
    Vec2 offset;
    Vec2 size;
    Vec2 pivot;
    uint32_t start_ms; ///< From the start of frame 0.
    uint32_t end_ms;
};

struct SheetClip {
    uint32_t name; ///< Its `name_id`.
    uint16_t first;
    uint16_t count;
    uint16_t direction;
    uint16_t repeats;
};

/// A slice from one frame on. With no width, the slice is absent from there.
struct SheetSliceKey {
    uint32_t name;
    uint32_t frame;
    Rect area;
    float border[4]; ///< Left, top, right, bottom.
    Vec2 pivot;
};

struct SheetHeader {
    Table<char> image_path;
    uint32_t image;
    Table<SheetFrame> frames;
    Table<SheetClip> clips;          ///< Sorted by name.
    Table<SheetSliceKey> slice_keys; ///< Sorted by name, then frame.
};

} // namespace pipit::cooked
