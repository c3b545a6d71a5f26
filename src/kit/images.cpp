// Nine-slices and tile layers. Each piece starts at the very float at which the renderer ends the piece before it,
// `at + size * scale`, so that no rounding can open a seam.

#include <pipit/canvas.hpp>

namespace pipit {
namespace {

int32_t to_texels(float units, float density) {
    return round_to_int(clamp(units * density, 0.0f, float{abi::max_image_side}));
}

/// One of a nine-slice's three columns or rows.
struct Strip {
    float source; ///< Where it starts in the image.
    float size;
    float at;
    float scale;
};

/// Cuts the texels from `low` to `high` in three, and spreads them over `length` from `at`.
std::array<Strip, 3> slice(int32_t low, int32_t high, float density, Vec2 borders, float at, float length,
                           float scale) {
    // At least one texel is left to stretch.
    const int32_t first = min(low + to_texels(borders.x, density), high - 1);
    const int32_t last = max(high - to_texels(borders.y, density), first + 1);
    const int32_t cuts[] = {low, first, last, high};
    std::array<Strip, 3> slices{};
    for (int i = 0; i < 3; ++i) {
        slices[i].source = static_cast<float>(cuts[i]) / density;
        slices[i].size = static_cast<float>(cuts[i + 1] - cuts[i]) / density;
    }
    const float fixed = slices[0].size + slices[2].size;
    if (fixed * scale > length) scale = length / fixed;
    slices[0].scale = slices[2].scale = scale;
    slices[1].scale = max(length - fixed * scale, 0.0f) / slices[1].size;
    for (Strip& piece : slices) {
        piece.at = at;
        at += piece.size * piece.scale;
    }
    return slices;
}

struct Interval {
    float low;
    float high;
};

/// Narrows `x` to where `slope * x + offset` can lie from `low` to `high`, for some offset between two.
void narrow(Interval& x, float slope, Interval offset, int32_t low, int32_t high) {
    if (slope == 0) return;
    const float a = (static_cast<float>(low) - max(offset.low, offset.high)) / slope;
    const float b = (static_cast<float>(high) - min(offset.low, offset.high)) / slope;
    x = {max(x.low, min(a, b)), min(x.high, max(a, b))};
}

struct Cells {
    int32_t first;
    int32_t end;
};

/// Those of `all` cells of `size`, with cell 0 at `origin`, that meet an interval.
Cells cells_in(Interval interval, float origin, float size, Cells all) {
    constexpr float slack = 1.0f / 64; // of a cell, for rounding in the inverse transform
    return {max(floor_to_int((interval.low - origin) / size - slack), all.first),
            min(ceil_to_int((interval.high - origin) / size + slack), all.end)};
}

/// Where a tileset's tiles lie along one axis, in texels.
struct Grid {
    Grid(int32_t image_side, float density, float tile_side, const Tileset& tileset)
        : size(to_texels(tile_side, density)),
          margin(to_texels(tileset.margin, density)),
          step(size + to_texels(tileset.spacing, density)),
          count(size > 0 && margin + size <= image_side ? (image_side - margin - size) / step + 1 : 0) {}

    int32_t size;
    int32_t margin;
    int32_t step;
    int32_t count;
};

} // namespace

Canvas::Texels Canvas::texels(Image image, const Rect& source) const {
    const abi::ImageInfo info = assets_.describe(image);
    const PixelRect wanted{to_texels(source.x, info.density), to_texels(source.y, info.density),
                           to_texels(source.right(), info.density), to_texels(source.bottom(), info.density)};
    return {intersection(wanted, {0, 0, info.width, info.height}), info.density};
}

void Canvas::nine_slice(Image image, const Rect& area, const NineSlice& slices) {
    const auto [source, density] = texels(image, slices.source);
    if (source.empty() || !(area.width > 0 && area.height > 0)) return;
    const Insets& border = slices.border;
    const float scale = max(0.0f, slices.scale);
    const auto columns =
        slice(source.left, source.right, density, {border.left, border.right}, area.x, area.width, scale);
    for (const Strip& row :
         slice(source.top, source.bottom, density, {border.top, border.bottom}, area.y, area.height, scale)) {
        for (const Strip& column : columns) {
            draw(image, {.at = {column.at, row.at},
                         .scale = {column.scale, row.scale},
                         .tint = slices.tint,
                         .source = {column.source, row.source, column.size, row.size},
                         .pivot = {0, 0}});
        }
    }
}

void Canvas::tiles(const Tileset& tileset, const TileLayer& layer) {
    const Texels sheet = texels(tileset.image, whole_image);
    const Grid across(sheet.area.right, sheet.density, tileset.tile_size.x, tileset);
    const Grid down(sheet.area.bottom, sheet.density, tileset.tile_size.y, tileset);
    const int32_t tile_count = across.count * down.count;
    const Rect view = visible_area();
    if (across.count == 0 || layer.columns <= 0 || !(view.width > 0)) return;
    const auto units = [&sheet](int32_t x, int32_t y) {
        return Vec2{static_cast<float>(x), static_cast<float>(y)} / sheet.density;
    };
    const Vec2 size = units(across.size, down.size);

    const auto width = static_cast<size_t>(layer.columns);
    const auto row_count = static_cast<int32_t>((layer.tiles.size() + width - 1) / width);
    const Cells rows = cells_in({view.y, view.bottom()}, layer.at.y, size.y, {0, row_count});
    const Cells columns = cells_in({view.x, view.right()}, layer.at.x, size.x, {0, layer.columns});
    if (rows.first >= rows.end || columns.first >= columns.end) return;

    Vec2 corner = layer.at + Vec2{static_cast<float>(columns.first), static_cast<float>(rows.first)} * size;
    points_.resize(static_cast<size_t>(columns.end - columns.first));
    for (Vec2& column : points_) {
        column = corner;
        corner.x += size.x;
    }

    // Tiles of one number share a cut.
    struct Known {
        uint32_t number;
        uint32_t cut;
    };
    std::array<Known, 256> known{};

    const Transform to_pixels = recording_.settings().transform;
    const PixelRect clip = recording_.settings().clip;
    for (int32_t row = rows.first; row < rows.end; ++row, corner.y += size.y) {
        // A turned view covers only a part of each row of its bounding box.
        const Vec2 top = to_pixels.point({0, corner.y});
        const Vec2 bottom = to_pixels.point({0, corner.y + size.y});
        Interval seen{view.x, view.right()};
        narrow(seen, to_pixels.x_axis.x, {top.x, bottom.x}, clip.left, clip.right);
        narrow(seen, to_pixels.x_axis.y, {top.y, bottom.y}, clip.top, clip.bottom);
        const std::span<const Tile> cells = layer.tiles.subspan(static_cast<size_t>(row) * width);
        const Cells shown =
            cells_in(seen, layer.at.x, size.x,
                     {columns.first, static_cast<int32_t>(min(cells.size(), static_cast<size_t>(columns.end)))});

        for (int32_t column = shown.first; column < shown.end; ++column) {
            const Tile tile = cells[column];
            if (tile.number == 0 || tile.number > tile_count) continue;
            Known& entry = known[tile.number % known.size()];
            if (entry.number != tile.number) {
                const int32_t index = tile.number - 1;
                const Vec2 source = units(across.margin + index % across.count * across.step,
                                          down.margin + index / across.count * down.step);
                entry = {tile.number, recording_.cut({source.x, source.y, size.x, size.y}, {0, 0})};
            }
            recording_.add({.at = {points_[column - columns.first].x, corner.y},
                            .scale = {1, 1},
                            .angle = 0,
                            .tint = layer.tint,
                            .image = tileset.image.id,
                            .cut_and_flip = entry.cut | static_cast<uint32_t>(tile.flip) << abi::Sprite::flip_shift});
        }
    }
}

} // namespace pipit
