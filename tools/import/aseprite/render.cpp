#include <algorithm>
#include <set>

#include "import/aseprite/sprite.hpp"
#include "import/compression.hpp"

namespace pipit::tools {
namespace {

class Painter {
public:
    Painter(const Sprite& sprite, const Sprite::Frame& frame) : sprite_(sprite), frame_(frame) {
        for (const auto& [layer, cel] : frame.cels) {
            if (!sprite.layers[layer].shown || sprite.layers[layer].group) continue;
            int32_t parent = sprite.composes_groups ? sprite.layers[layer].parent : -1;
            members_[parent].insert({layer + cel.z_index, cel.z_index, layer});
            for (; parent >= 0; parent = sprite.layers[parent].parent)
                members_[sprite.layers[parent].parent].insert({parent, 0, parent});
        }
    }

    /// A group's layers, or with -1 the whole frame.
    Bitmap paint(int32_t group) {
        Bitmap canvas = Bitmap::blank(sprite_.width, sprite_.height);
        for (const Member& member : members_[group]) {
            const Sprite::Layer& layer = sprite_.layers[member.layer];
            if (layer.group) {
                const Bitmap inner = paint(member.layer);
                for (size_t i = 0; i < inner.colors.size(); ++i)
                    canvas.colors[i] = blend(layer.mode, canvas.colors[i], inner.colors[i], layer.opacity);
            } else {
                paint_cel(canvas, layer, frame_.cels.at(member.layer));
            }
        }
        return canvas;
    }

private:
    /// Ordered from back to front.
    struct Member {
        int32_t place;
        int32_t z_index;
        int32_t layer;

        auto operator<=>(const Member&) const = default;
    };

    [[nodiscard]] Color color_at(ByteView pixels, size_t index, const Sprite::Layer& layer) const {
        const auto* p = reinterpret_cast<const uint8_t*>(pixels.data()) + index * sprite_.pixel_bytes;
        if (sprite_.pixel_bytes == 4) return {p[0], p[1], p[2], p[3]};
        if (sprite_.pixel_bytes == 2) return {p[0], p[0], p[0], p[1]};
        if (p[0] == sprite_.transparent_index && !layer.background) return colors::transparent;
        return sprite_.palettes[frame_.palette][p[0]];
    }

    /// The colour at a pixel of a tilemap.
    [[nodiscard]] Color tile_color(const Sprite::Content& map, ByteView cells, const Sprite::Tiles& tiles,
                                   const Sprite::Layer& layer, int32_t x, int32_t y) const {
        uint32_t cell = 0;
        const size_t index = static_cast<size_t>(y / tiles.height) * map.width + x / tiles.width;
        std::memcpy(&cell, &cells[index * map.tile_bytes], map.tile_bytes);
        const uint32_t tile = cell & map.tile_mask;
        x %= tiles.width;
        y %= tiles.height;
        if ((cell & map.flip_masks[0]) != 0) x = tiles.width - 1 - x;
        if ((cell & map.flip_masks[1]) != 0) y = tiles.height - 1 - y;
        if ((cell & map.flip_masks[2]) != 0) std::swap(x, y);
        if (tile >= tiles.count || (tile == 0 && tiles.zero_is_empty) || x >= tiles.width || y >= tiles.height)
            return colors::transparent;
        return color_at(tiles.pixels, (size_t{tile} * tiles.height + y) * tiles.width + x, layer);
    }

    void paint_cel(Bitmap& canvas, const Sprite::Layer& layer, const Sprite::Cel& cel) const {
        const Sprite::Content& content = cel.content;
        const Sprite::Tiles* tiles = content.tile_bytes != 0 ? &sprite_.tilesets.at(layer.tileset) : nullptr;
        const auto end = [](int64_t start, int64_t count, int64_t step, int64_t limit) {
            return static_cast<int32_t>(min(start + count * step, limit));
        };
        const PixelRect area{max(cel.x, 0), max(cel.y, 0),
                             end(cel.x, content.width, tiles ? tiles->width : 1, canvas.width),
                             end(cel.y, content.height, tiles ? tiles->height : 1, canvas.height)};
        if (area.empty()) return;
        const uint64_t item_bytes = tiles ? content.tile_bytes : sprite_.pixel_bytes;
        const Bytes unpacked =
            content.packed ? inflate_exactly(content.data, item_bytes * content.width * content.height) : Bytes();
        const ByteView data = content.packed ? unpacked : content.data;
        const int opacity = scaled_by(cel.opacity, layer.opacity);
        for (int32_t y = area.top; y < area.bottom; ++y) {
            for (int32_t x = area.left; x < area.right; ++x) {
                const Color color =
                    tiles ? tile_color(content, data, *tiles, layer, x - cel.x, y - cel.y)
                          : color_at(data, static_cast<size_t>(y - cel.y) * content.width + (x - cel.x), layer);
                canvas.at(x, y) = blend(layer.mode, canvas.at(x, y), color, opacity);
            }
        }
    }

    const Sprite& sprite_;
    const Sprite::Frame& frame_;
    std::map<int32_t, std::set<Member>> members_; ///< What shows in each group that is drawn apart.
};

} // namespace

Bitmap Sprite::render(size_t frame) const { return Painter(*this, frames[frame]).paint(-1); }

} // namespace pipit::tools
