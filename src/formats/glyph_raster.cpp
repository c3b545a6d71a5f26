#include "formats/glyph_raster.hpp"

#include <algorithm>

#include "formats/coverage.hpp"

namespace pipit::formats {
namespace {

/// Adds a quadratic curve as chords that stay within 1/16 of a pixel of it.
void append_curve(Vec2 from, Vec2 control, Vec2 to, Buffer<abi::Edge>& edges) {
    // n chords stray by a quarter of the curve's bend, over n squared.
    const float bend = length(from - control * 2 + to);
    const auto chords = static_cast<int>(clamp(ceil(sqrt(bend * 4)), 1.0f, 64.0f));
    Vec2 last = from;
    for (int i = 1; i < chords; ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(chords);
        const Vec2 next = lerp(lerp(from, control, t), lerp(control, to, t), t);
        edges.push_back({last, next});
        last = next;
    }
    edges.push_back({last, to});
}

PixelRect bounds_of(const Buffer<abi::Edge>& edges) {
    if (edges.empty()) return {};
    PixelRect bounds{INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (const abi::Edge& edge : edges) {
        bounds = {min(bounds.left, floor_to_int(edge.from.x)), min(bounds.top, floor_to_int(edge.from.y)),
                  max(bounds.right, ceil_to_int(edge.from.x)), max(bounds.bottom, ceil_to_int(edge.from.y))};
    }
    constexpr int32_t reach = GlyphRaster::max_side / 2;
    bounds = intersection(bounds, {-reach, -reach, reach, reach});
    return bounds.empty() ? PixelRect{} : bounds;
}

} // namespace

void append_outline(const abi::FontInfo& font, const abi::Glyph& glyph, const Transform& to_pixels,
                    Buffer<abi::Edge>& edges) {
    if (glyph.index >= font.glyphs.count) return;
    const float scale = glyph.size / static_cast<float>(font.units_per_em);
    const Transform place = to_pixels * Transform{{scale, 0}, {0, -scale}, glyph.at};

    Vec2 start;
    Vec2 pen;
    Vec2 control;
    const auto close_loop = [&] {
        if (pen != start) edges.push_back({pen, start});
    };
    for (uint32_t i = font.glyphs[glyph.index].first_point; i < font.glyphs[glyph.index + 1].first_point; ++i) {
        const abi::OutlinePoint& point = font.points[i];
        const Vec2 next = place.point({static_cast<float>(point.x), static_cast<float>(point.y)});
        switch (point.kind) {
            case abi::OutlinePoint::control: control = next; continue;
            case abi::OutlinePoint::line: edges.push_back({pen, next}); break;
            case abi::OutlinePoint::curve: append_curve(pen, control, next, edges); break;
            case abi::OutlinePoint::move:
                close_loop();
                start = next;
                break;
        }
        pen = next;
    }
    close_loop();
}

GlyphRaster::GlyphRaster() {
    // Enough for ordinary glyphs at any size, so that a new one does not allocate in the middle of play.
    constexpr size_t usual_pixels = 160 * 160;
    edges_.reserve(1024);
    area_steps_.reserve(usual_pixels);
    coverage_.reserve(usual_pixels);
}

GlyphRaster::Bitmap GlyphRaster::draw(const abi::FontInfo& font, uint64_t key) {
    const auto shape = static_cast<uint32_t>(key);
    const abi::Glyph glyph{.at = {static_cast<float>(shape & 3) / 4, 0},
                           .index = shape >> 13,
                           .size = static_cast<float>(shape >> 2 & 0x7ff) / 8};
    edges_.clear();
    append_outline(font, glyph, {}, edges_);
    const PixelRect bounds = bounds_of(edges_);
    const int32_t width = bounds.width();

    // Each cell holds how the area changes from the pixel on its left, so an edge touches only those it crosses.
    area_steps_.resize(static_cast<size_t>(width) * bounds.height());
    std::fill(area_steps_.begin(), area_steps_.end(), 0);
    for (const abi::Edge& outline : edges_) {
        const RowEdge edge(outline.from, outline.to);
        for (int32_t y = max(edge.first_row(), bounds.top); y < min(edge.end_row(), bounds.bottom); ++y) {
            const EdgePiece piece = edge.piece(y);
            const int32_t end = min(max(piece.last_column() + 1, bounds.left) + 1, bounds.right);
            int32_t before = 0;
            for (int32_t x = max(piece.first_column(), bounds.left); x < end; ++x) {
                const int32_t area = piece.area(x);
                area_steps_[(y - bounds.top) * width + x - bounds.left] += area - before;
                before = area;
            }
        }
    }

    coverage_.resize(area_steps_.size());
    for (size_t row = 0; row < coverage_.size(); row += width) {
        int32_t area = 0;
        for (size_t i = row; i < row + width; ++i) {
            area += area_steps_[i];
            coverage_[i] = static_cast<uint8_t>(min(area_weight(area), 255));
        }
    }
    return {bounds, coverage_.data()};
}

} // namespace pipit::formats
