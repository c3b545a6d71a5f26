#include "render/soft/texture.hpp"

#include <algorithm>

namespace pipit::soft {
namespace {

/// 1 for an opaque texel, -1 for one that changes nothing, and 0 for the rest.
int8_t kind_of(Pixel texel) { return static_cast<int8_t>((texel >= 0xff000000) - (texel == 0)); }

} // namespace

bool Texture::opaque_in(const PixelRect& part) const {
    if (opaque) return true;
    if (!solid || part.width() < group_width) return false;
    for (int32_t band = part.top / tile_side; band * tile_side < part.bottom; ++band) {
        const int32_t top = band * tile_side;
        const Rows wanted = rows_between(max(part.top - top, 0), min(part.bottom - top, tile_side));
        for (int32_t x = part.left; x < part.right; x += group_width) {
            if (wanted & ~solid[mask_index(min(x, part.right - group_width), band)]) return false;
        }
    }
    return true;
}

Pixel* TextureStore::reset(int32_t width, int32_t height, float density) {
    // Kernels walk down columns. Rows a large power of two apart would all fall in the same few cache sets.
    const int32_t stride = width % 64 == 0 ? width + 16 : width;
    // Bilinear filtering reads one more row, and gives it no weight.
    const size_t count = static_cast<size_t>(stride) * (height + 1) + 2 * Texture::margin;
    if (pixels_.size() != count) {
        pixels_ = {};
        pixels_.reserve(count);
        std::fill_n(pixels_.extend(count), count, 0);
    }
    Pixel* first = pixels_.data() + Texture::margin;
    texture_ = {.pixels = first, .width = width, .height = height, .stride = stride, .density = density};
    return first;
}

void TextureStore::find_opacity() {
    Pixel common = 0xff000000;
    for (int32_t y = 0; y < texture_.height && common == 0xff000000; ++y) {
        const Pixel* row = texture_.pixels + y * texture_.stride;
        for (int32_t x = 0; x < texture_.width; ++x) common &= row[x];
    }
    texture_.opaque = common == 0xff000000;
}

void TextureStore::analyse() {
    find_opacity();
    if (texture_.opaque) return;
    find_masks();
    find_clearance();
}

size_t TextureStore::bytes() const {
    return pixels_.capacity() * sizeof(Pixel) + masks_.capacity() * sizeof(Rows) + clearance_.capacity();
}

void TextureStore::find_masks() {
    const int32_t width = texture_.width;
    const int32_t bands = (texture_.height + tile_side - 1) / tile_side;
    // Loads that start beside the image run into other masks, but those strips are outside the sprite's bounds.
    texture_.mask_columns = (width + group_width - 1) / group_width + 1;
    const auto count = static_cast<size_t>(texture_.mask_index(0, bands + 1) + tile_strips);
    masks_.clear();
    masks_.reserve(2 * count);
    Rows* visible = masks_.extend(2 * count);
    Rows* solid = visible + count;
    std::fill(masks_.begin(), masks_.end(), 0);

    for (int32_t band = 0; band < bands; ++band) {
        const Pixel* top = texture_.pixels + band * tile_side * texture_.stride;
        const int32_t rows = min(texture_.height - band * tile_side, tile_side);
        for (int32_t x = 0; x < width; ++x) {
            Rows shows = 0;
            Rows hides = 0;
            for (int32_t y = 0; y < rows; ++y) {
                const int8_t kind = kind_of(top[y * texture_.stride + x]);
                shows |= Rows{kind >= 0} << y;
                hides |= Rows{kind > 0} << y;
            }
            // This column is in the eight groups that start at or just left of it.
            if (x + group_width <= width) solid[texture_.mask_index(x, band)] = hides;
            for (int32_t start = x - group_width + 1; start <= x; ++start) {
                visible[texture_.mask_index(start, band)] |= shows;
                solid[texture_.mask_index(start, band)] &= hides;
            }
        }
    }
    texture_.visible = visible;
    texture_.solid = solid;
}

void TextureStore::find_clearance() {
    const int32_t width = texture_.width;
    const int32_t height = texture_.height;
    const int32_t stride = texture_.stride;
    // Kernels fetch a value as the first byte of four.
    const size_t count = static_cast<size_t>(stride) * height + 3;
    clearance_.clear();
    clearance_.reserve(count);
    int8_t* clearance = clearance_.extend(count);
    std::fill_n(clearance, count, 0);
    for (int32_t y = 0; y < height; ++y) {
        for (int32_t i = y * stride; i < y * stride + width; ++i) {
            clearance[i] = static_cast<int8_t>(kind_of(texture_.pixels[i]) * INT8_MAX);
        }
    }

    // A chamfer transform: one sweep down and to the right, and one back. A neighbour of another kind counts as 0.
    for (const int32_t step : {1, -1}) {
        for (int32_t y = step > 0 ? 0 : height - 1; y >= 0 && y < height; y += step) {
            int8_t* row = clearance + y * stride;
            const int8_t* done = clearance + clamp(y - step, 0, height - 1) * stride;
            for (int32_t x = step > 0 ? 0 : width - 1; x >= 0 && x < width; x += step) {
                const int32_t sign = row[x] < 0 ? -1 : 1;
                const auto through = [sign](int8_t neighbour, int32_t cost) { return max(neighbour * sign, 0) + cost; };
                const int32_t behind = clamp(x - step, 0, width - 1);
                const int32_t ahead = clamp(x + step, 0, width - 1);
                const int32_t straight = min(through(row[behind], 2), through(done[x], 2));
                const int32_t diagonal = min(through(done[behind], 3), through(done[ahead], 3));
                row[x] = static_cast<int8_t>(sign * min(row[x] * sign, min(straight, diagonal)));
            }
        }
    }
    texture_.clearance = clearance;
}

} // namespace pipit::soft
