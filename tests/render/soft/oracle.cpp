#include "render/soft/oracle.hpp"

#include "formats/coverage.hpp"
#include "formats/glyph_raster.hpp"
#include "formats/shape_placement.hpp"
#include "render/soft/sprite_placement.hpp"

namespace pipit::test {
namespace {

int32_t channel(Pixel pixel, int index) { return static_cast<int32_t>(pixel >> 8 * index & 0xff); }

template <class Value>
Pixel each_channel(Value value) {
    Pixel pixel = 0;
    for (int i = 0; i < 4; ++i) pixel |= static_cast<Pixel>(min(value(i), 255)) << 8 * i;
    return pixel;
}

/// The weight is out of 32768.
Pixel mix(Pixel a, Pixel b, int32_t weight) {
    return each_channel(
        [&](int i) { return (channel(a, i) * (32768 - weight) + channel(b, i) * weight + 16384) / 32768; });
}

Pixel tinted(Pixel pixel, Color color) {
    const Pixel tint = premultiplied(color);
    return each_channel([&](int i) { return channel(pixel, i) * (channel(tint, i) + 1) / 256; });
}

Pixel blend(Pixel below, Pixel source, Blend how) {
    const int32_t uncovered = 256 - channel(source, 3);
    return each_channel([&](int i) {
        if (how == Blend::add) return channel(below, i) + (i < 3 ? channel(source, i) : 0);
        if (how == Blend::multiply) return channel(below, i) * min(channel(source, i) + uncovered, 256) / 256;
        return channel(source, i) + channel(below, i) * uncovered / 256;
    });
}

int64_t coordinate(const soft::TexelAxis& axis, int32_t x, int32_t y) {
    return axis.at_corner(x - x % 64, y - y % 64) + int64_t{axis.step_x} * (x % 64) + int64_t{axis.step_y} * (y % 64);
}

Pixel sample(const Picture& image, const soft::Mapping& mapping, int32_t x, int32_t y) {
    const PixelRect& source = mapping.source;
    const int64_t u = coordinate(mapping.u, x, y);
    const int64_t v = coordinate(mapping.v, x, y);
    const auto outside = [&](const soft::Slab& slab) {
        const int64_t depth = int64_t{slab.step_x} * x + int64_t{slab.step_y} * y;
        return depth < slab.low || depth >= slab.high;
    };
    if (mapping.turned && std::ranges::any_of(mapping.slabs, outside)) return 0;
    const auto texel = [&](int64_t column, int64_t row) {
        return image.at(source.left + static_cast<int32_t>(clamp<int64_t>(column, 0, source.width() - 1)),
                        source.top + static_cast<int32_t>(clamp<int64_t>(row, 0, source.height() - 1)));
    };
    if (mapping.filter == Filter::nearest) return texel(u >> 16, v >> 16);
    const int64_t left = (u - 0x8000) >> 16;
    const int64_t top = (v - 0x8000) >> 16;
    const auto across = static_cast<int32_t>((u - 0x8000) >> 1 & 0x7fff);
    const auto down = static_cast<int32_t>((v - 0x8000) >> 1 & 0x7fff);
    return mix(mix(texel(left, top), texel(left + 1, top), across),
               mix(texel(left, top + 1), texel(left + 1, top + 1), across), down);
}

Pixel repeat(const Picture& image, const soft::PlacedSprite& placed, Flip flip, int32_t x, int32_t y) {
    int32_t column = (has(flip, Flip::x) ? placed.bounds.right - 1 - x : x - placed.bounds.left) / placed.repeat;
    int32_t row = (has(flip, Flip::y) ? placed.bounds.bottom - 1 - y : y - placed.bounds.top) / placed.repeat;
    if (has(flip, Flip::diagonal)) std::swap(column, row);
    return image.at(placed.source.left + column, placed.source.top + row);
}

Vec2 pixel_number(int32_t x, int32_t y) { return {static_cast<float>(x), static_cast<float>(y)}; }

Pixel paint_at(const formats::PlacedPaint& paint, int32_t x, int32_t y, int32_t coverage) {
    const Vec2 way = pixel_number(x, y) - paint.zero;
    float weight = dot(way, paint.along);
    if (paint.kind == abi::PaintKind::radial) weight = length({weight, dot(way, paint.across)});
    const Pixel color = mix(paint.color, paint.other, round_to_int(clamp(weight, 0.0f, 32767.0f)));
    return each_channel([&](int i) { return channel(color, i) * coverage / 256; });
}

int32_t box_coverage(const formats::PlacedBox& box, int32_t x, int32_t y) {
    if (box.whole_pixels) return 256;
    const Vec2 way = pixel_number(x, y) - box.center;
    const Vec2 past = Vec2{abs(dot(way, box.axis)), abs(cross(box.axis, way))} - box.core;
    const float away = length({max(past.x, 0.0f), max(past.y, 0.0f)}) + min(max(past.x, past.y), 0.0f) - box.radius;
    const float hole = box.stroke > 0 ? clamp(0.5f - away - box.stroke, 0.0f, 1.0f) : 0;
    return round_to_int((clamp(0.5f - away, 0.0f, 1.0f) - hole) * box.strength);
}

class Painter {
public:
    Painter(const abi::DrawList& list, MemoryAssets& assets) : list_(list), assets_(assets) {
        for (const abi::FrameTexture& texture : list.textures) {
            Picture& picture = textures_.emplace_back(texture.width, texture.height);
            if (texture.first_pixel == abi::FrameTexture::no_pixels) continue;
            std::copy_n(&list.pixels[texture.first_pixel], picture.pixels.size(), picture.pixels.begin());
        }
    }

    Picture paint(int32_t width, int32_t height) {
        for (const abi::Pass& pass : list_.passes) {
            const bool screen = pass.texture == abi::Pass::screen;
            const Pixel outside = screen ? 0xff000000 : 0;
            picture_ = screen ? Picture(width, height, outside) : textures_[pass.texture];
            batch_ = {.clip = pass.view};
            fill(pass.view, [&](int32_t, int32_t) { return premultiplied(pass.clear) | outside; });
            for (uint32_t i = 0; i < pass.batch_count; ++i) {
                batch_ = list_.batches[pass.first_batch + i];
                for (uint32_t record = batch_.first; record < batch_.first + batch_.count; ++record) paint(record);
            }
            if (!screen) textures_[pass.texture] = picture_;
        }
        return picture_;
    }

private:
    template <class Source>
    void fill(const PixelRect& bounds, Source source) {
        const PixelRect part = intersection(bounds, batch_.clip);
        for (int32_t y = part.top; y < part.bottom; ++y) {
            for (int32_t x = part.left; x < part.right; ++x) {
                picture_.at(x, y) = blend(picture_.at(x, y), source(x, y), batch_.blend);
            }
        }
    }

    void paint(uint32_t record) {
        switch (batch_.kind) {
            case abi::RecordKind::sprite: return paint(list_.sprites[record]);
            case abi::RecordKind::box: return paint(list_.boxes[record]);
            case abi::RecordKind::glyph: return paint(list_.glyphs[record]);
            case abi::RecordKind::polygon:
                const abi::Polygon& polygon = list_.polygons[record];
                paint(list_.edges.span().subspan(polygon.first_edge, polygon.edge_count), batch_.transform,
                      formats::place_paint(polygon.paint, batch_.transform));
        }
    }

    void paint(const abi::Sprite& sprite) {
        const bool own = (sprite.image & abi::frame_texture_bit) != 0;
        const uint32_t index = sprite.image & ~abi::frame_texture_bit;
        const Picture& image = own ? textures_[index] : assets_.images.at(index).picture;
        const soft::Texture size{.width = image.width,
                                 .height = image.height,
                                 .density = own ? list_.textures[index].density : assets_.images[index].info.density};
        soft::Mapping mapping{};
        const soft::PlacedSprite placed = place_sprite(sprite, list_.cuts[sprite.cut()], size, batch_, mapping);
        fill(placed.bounds, [&](int32_t x, int32_t y) {
            return tinted(placed.repeat > 0 ? repeat(image, placed, sprite.flip(), x, y) : sample(image, mapping, x, y),
                          sprite.tint);
        });
    }

    void paint(const abi::Box& box) {
        const std::optional<formats::PlacedBox> placed = formats::place_box(box, batch_);
        if (!placed) return;
        const formats::PlacedPaint colors = formats::place_paint(box.paint, batch_.transform);
        fill(placed->bounds, [&](int32_t x, int32_t y) { return paint_at(colors, x, y, box_coverage(*placed, x, y)); });
    }

    void paint(std::span<const abi::Edge> outline, const Transform& to_pixels, const formats::PlacedPaint& colors) {
        for (int32_t row = batch_.clip.top; row < batch_.clip.bottom; ++row) {
            std::vector<formats::EdgePiece> pieces;
            for (const abi::Edge& ends : outline) {
                const formats::RowEdge edge(to_pixels.point(ends.from), to_pixels.point(ends.to));
                if (row >= edge.first_row() && row < edge.end_row()) pieces.push_back(edge.piece(row));
            }
            fill({0, row, pieces.empty() ? 0 : picture_.width, row + 1}, [&](int32_t x, int32_t y) {
                int32_t area = 0;
                for (const formats::EdgePiece& piece : pieces) area += piece.area(x);
                return paint_at(colors, x, y, formats::area_weight(area));
            });
        }
    }

    void paint(const abi::Glyph& glyph) {
        const abi::FontInfo font = assets_.font.info();
        const std::optional<formats::GlyphStamp> stamp = formats::stamp_of(glyph, batch_.transform);
        if (!stamp) {
            Buffer<abi::Edge> outline;
            formats::append_outline(font, glyph, batch_.transform, outline);
            const Pixel color = premultiplied(glyph.color);
            return paint(outline, {}, {abi::PaintKind::solid, color, color});
        }
        const formats::GlyphRaster::Bitmap bitmap = raster_.draw(font, stamp->key);
        const int32_t left = stamp->x + bitmap.bounds.left;
        const int32_t top = stamp->y + bitmap.bounds.top;
        fill({left, top, left + bitmap.bounds.width(), top + bitmap.bounds.height()}, [&](int32_t x, int32_t y) {
            return tinted(bitmap.coverage[(y - top) * bitmap.bounds.width() + x - left] * 0x01010101u, glyph.color);
        });
    }

    const abi::DrawList& list_;
    MemoryAssets& assets_;
    formats::GlyphRaster raster_;
    std::vector<Picture> textures_;
    Picture picture_;
    abi::Batch batch_{};
};

} // namespace

Picture paint_plainly(const abi::DrawList& list, MemoryAssets& assets, int32_t width, int32_t height) {
    return Painter(list, assets).paint(width, height);
}

} // namespace pipit::test
