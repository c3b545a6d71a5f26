#include <pipit/canvas.hpp>

#include "kit/map/reader.hpp"
#include "kit/shared.hpp"

namespace pipit {

/// Draws layers of one map in one frame.
class MapPainter {
public:
    MapPainter(Canvas& canvas, const Map& map, const MapStyle& style)
        : canvas_(canvas),
          map_(map),
          tint_(style.tint),
          eye_(style.eye ? *style.eye : canvas.visible_area().center()) {}

    void draw(int32_t first, int32_t end) {
        for (int32_t index = first; index < end; ++index) {
            const cooked::LayerRecord layer = map_.layer(index);
            const Color tint = detail::product(layer.tint, tint_);
            if (layer.kind == LayerKind::group || tint.a == 0 || !map_.shows(index)) continue;

            const auto scope = canvas_.scope();
            // Objects have the layer's offset in their places already.
            const Vec2 shift = (eye_ - map_.header.parallax_origin) * (Vec2{1, 1} - layer.parallax);
            canvas_.translate(layer.kind == LayerKind::objects ? shift : shift + layer.offset);
            if (layer.blend != 0) canvas_.set_blend(static_cast<Blend>(layer.blend));
            const Rect view = canvas_.visible_area();
            if (!(view.width > 0)) continue;
            if (layer.kind == LayerKind::tiles) draw_tiles(index, layer, view, tint);
            if (layer.kind == LayerKind::image) draw_image(layer, view, tint);
            if (layer.kind == LayerKind::objects)
                map_.each_item(layer.pictures, view,
                               [&](uint32_t object) { draw_object(map_.blob.at(map_.header.objects, object), tint); });
        }
    }

private:
    /// How the cells that hold one packed tile are drawn.
    struct Stamp {
        uint32_t tile;
        uint32_t image;
        uint32_t cut_and_flip;
        float angle;
        Vec2 offset;
        Vec2 scale;
    };

    void draw_tiles(int32_t index, const cooked::LayerRecord& layer, const Rect& view, Color tint) {
        const cooked::MapHeader& header = map_.header;
        const cooked::Grid grid = header.grid;
        const PixelRect spots = map_.spots_touching(view, header.reach);
        if (spots.empty()) return;
        MapReader::Cursor cursor(map_, index, layer);
        const int32_t step = header.leftwards ? -1 : grid.stride();
        for (int32_t row = 0; row < spots.height(); ++row) {
            Cell spot{header.leftwards ? spots.right - 1 : spots.left,
                      header.upwards ? spots.bottom - 1 - row : spots.top + row};
            if (!grid.has_cell(spot)) ++spot.x;
            for (; spot.x >= spots.left && spot.x < spots.right; spot.x += step) {
                const uint32_t tile = cursor.at(grid.cell_on(spot));
                if (tile == 0) continue;
                Stamp& stamp = stamps_[((tile >> 4) + (tile & 15) * 37) % stamps_.size()];
                if (stamp.tile != tile) stamp = make_stamp(tile);
                canvas_.recording_.add({grid.corner_of(spot) + stamp.offset, stamp.scale, stamp.angle, tint,
                                        stamp.image, stamp.cut_and_flip});
            }
        }
    }

    [[gnu::noinline]] Stamp make_stamp(uint32_t bits) {
        const MapTile tile = cooked::unpacked(bits);
        const TileArt art = map_.art(map_.animated(tile.number));
        if (art.image == 0) return {bits};
        const Vec2 size = art.source.size() * art.scale;
        auto flip = static_cast<uint32_t>(tile.flip);
        Stamp stamp{bits, art.image, 0, 0, art.foot - Vec2{0, size.y}, art.scale};
        Vec2 pivot;
        if (const bool diagonal = has(tile.flip, Flip::diagonal);
            map_.header.grid.hexagonal && (diagonal || tile.turned)) {
            flip &= ~static_cast<uint32_t>(Flip::diagonal);
            stamp.angle = pi / 3 * static_cast<float>(diagonal + 2 * tile.turned);
            stamp.offset += size / 2;
            pivot = {0.5f, 0.5f};
        } else if (diagonal) {
            stamp.offset.y = art.foot.y - size.x;
            stamp.scale = {art.scale.y, art.scale.x};
        }
        stamp.cut_and_flip = canvas_.recording_.cut(art.source, pivot) | flip << abi::Sprite::flip_shift;
        return stamp;
    }

    void draw_image(const cooked::LayerRecord& layer, const Rect& view, Color tint) {
        if (layer.image == 0) return;
        const Vec2 size = canvas_.assets().size({layer.image});
        PixelRect copies = cooked::Grid{.step = size}.spots_touching(view, {0, 0, size.x, size.y});
        copies = intersection(copies, {layer.repeat_x ? copies.left : 0, layer.repeat_y ? copies.top : 0,
                                       layer.repeat_x ? copies.right : 1, layer.repeat_y ? copies.bottom : 1});
        // Zoomed out so far, each copy is less than a pixel.
        constexpr int64_t most_copies = 1 << 22;
        if (int64_t{copies.width()} * copies.height() > most_copies) return;
        for (int32_t y = copies.top; y < copies.bottom; ++y) {
            for (int32_t x = copies.left; x < copies.right; ++x) {
                const Vec2 at = Vec2{static_cast<float>(x), static_cast<float>(y)} * size;
                canvas_.draw({layer.image}, {.at = at, .tint = tint, .pivot = {0, 0}});
            }
        }
    }

    void draw_object(const cooked::ObjectRecord& object, Color layer_tint) {
        if (!map_.shows(object)) return;
        const Color tint = detail::product(object.tint, layer_tint);
        const Rect& area = object.area;
        if (object.shape == ObjectShape::tile) {
            const MapTile tile = cooked::unpacked(object.tile);
            const TileArt art = map_.art(map_.animated(tile.number));
            const Vec2 own = art.source.size();
            canvas_.draw({art.image},
                         {.at = object.at + rotated(area.corner(), object.angle),
                          .angle = object.angle,
                          .scale = area.size() / (has(tile.flip, Flip::diagonal) ? Vec2{own.y, own.x} : own),
                          .tint = tint,
                          .source = art.source,
                          .pivot = {0, 0},
                          .flip = tile.flip});
            return;
        }
        const auto scope = canvas_.scope();
        canvas_.translate(object.at);
        canvas_.rotate(object.angle);
        const int row = object.text_anchor / 3;
        const Vec2 halves{static_cast<float>(object.text_anchor % 3), static_cast<float>(row)};
        canvas_.text(map_.blob.text(object.text), {.at = area.corner() + area.size() * halves / 2,
                                                   .size = object.text_size,
                                                   .color = tint,
                                                   .anchor = static_cast<Anchor>(object.text_anchor),
                                                   .wrap = object.text_wraps ? area.width : 0});
    }

    Canvas& canvas_;
    MapReader map_;
    Color tint_;
    Vec2 eye_;
    std::array<Stamp, 256> stamps_{};
};

void Map::draw(Canvas& canvas, const MapStyle& style) const { MapPainter(canvas, *this, style).draw(0, layer_count()); }

void Map::draw_layer(Canvas& canvas, int32_t index, const MapStyle& style) const {
    if (index >= 0) MapPainter(canvas, *this, style).draw(index, MapReader(*this).layer(index).end);
}

} // namespace pipit
