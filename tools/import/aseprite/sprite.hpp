#pragma once

#include <map>

#include "import/aseprite/blend.hpp"
#include "import/aseprite/timeline.hpp"
#include "import/image.hpp"

namespace pipit::tools {

/// An Aseprite file. Its cels stay packed until a frame is drawn, and point into the file's bytes.
struct Sprite {
    using Palette = std::array<Color, 256>;

    struct Layer {
        int32_t parent = -1;
        bool group = false;
        bool shown = false; ///< With all of its groups.
        bool background = false;
        BlendMode mode = BlendMode::normal;
        uint8_t opacity = 255;
        uint32_t tileset = 0;
    };

    /// Pixels, or tiles, that several cels may share.
    struct Content {
        int32_t width = 0;
        int32_t height = 0;
        ByteView data;
        bool packed = true;
        uint32_t tile_bytes = 0; ///< 0 for pixels.
        uint32_t tile_mask = 0;
        uint32_t flip_masks[3]{}; ///< X, Y and diagonal.
    };

    struct Cel {
        int32_t x = 0;
        int32_t y = 0;
        uint8_t opacity = 255;
        int32_t z_index = 0;
        Content content;
    };

    struct Frame {
        std::map<int32_t, Cel> cels; ///< By layer.
        size_t palette = 0;
    };

    struct Tiles {
        int32_t width = 0;
        int32_t height = 0;
        uint32_t count = 0;
        bool zero_is_empty = true;
        Bytes pixels;
    };

    /// A frame as Aseprite exports it.
    [[nodiscard]] Bitmap render(size_t frame) const;

    int32_t width = 0;
    int32_t height = 0;
    uint32_t pixel_bytes = 4; ///< 4 for colour, 2 for grey and 1 for an index.
    uint8_t transparent_index = 0;
    bool composes_groups = false; ///< Each group is drawn apart, and then blended as one layer.
    std::vector<Layer> layers;
    std::vector<Frame> frames;
    std::vector<Palette> palettes;
    std::map<uint32_t, Tiles> tilesets;
    Timeline timeline;
};

[[nodiscard]] bool is_aseprite(ByteView file);
/// Reads a file, which must outlive the result. The message does not name it.
[[nodiscard]] Sprite import_aseprite(ByteView file);

} // namespace pipit::tools
