#pragma once

// What an Aseprite file and a sheet exported from one both say about their frames. Lengths are in pixels.

#include <optional>

#include <pipit/sheet.hpp>

#include "import/document.hpp"

namespace pipit::tools {

struct SpriteTag {
    std::string name;
    int32_t from = 0;
    int32_t to = 0;
    ClipDirection direction = ClipDirection::forward;
    uint16_t repeats = 0;
};

/// A slice from one frame on. `center` and `pivot` are measured from the corner of `area`.
struct SliceKey {
    uint32_t frame = 0;
    Rect area;
    std::optional<Rect> center;
    std::optional<Vec2> pivot;
};

struct SpriteSlice {
    std::string name;
    std::vector<SliceKey> keys;
};

struct Timeline {
    std::vector<uint16_t> durations; ///< Of each frame, in milliseconds.
    std::vector<SpriteTag> tags;
    std::vector<SpriteSlice> slices;
};

/// Where a frame lies in a sheet's image.
struct FramePlace {
    Rect source;
    Vec2 offset;
    Vec2 size;
};

struct ExportedSheet {
    const Node& image; ///< The path of its picture.
    std::vector<FramePlace> frames;
    Timeline timeline;
};

/// Reads the JSON of Aseprite's Export Sprite Sheet, as a hash or an array. Any other JSON gives nothing.
[[nodiscard]] std::optional<ExportedSheet> import_exported_sheet(const Node& root);

} // namespace pipit::tools
