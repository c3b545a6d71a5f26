#include "render/gles/opacity.hpp"

#include <bit>

namespace pipit::gles {
namespace {

/// The first set bit from `from` up to `to`, or `to`.
int32_t first_set(const uint64_t* row, int32_t from, int32_t to) {
    for (int32_t x = from; x < to; x = (x | 63) + 1) {
        if (const uint64_t bits = row[x >> 6] >> (x & 63)) return min(x + std::countr_zero(bits), to);
    }
    return to;
}

/// One past the last set bit from `from` up to `to`, or `from`.
int32_t after_last_set(const uint64_t* row, int32_t from, int32_t to) {
    for (int32_t x = to - 1; x >= from; x = (x & ~63) - 1) {
        if (const uint64_t bits = row[x >> 6] << (63 - (x & 63))) return max(x + 1 - std::countl_zero(bits), from);
    }
    return from;
}

} // namespace

void Opacity::read(const Pixel* pixels, int32_t width, int32_t height) {
    row_words_ = (width + 63) / 64;
    for (Buffer<Word>* mask : {&showing_, &see_through_}) {
        mask->clear();
        mask->reserve(static_cast<size_t>(row_words_) * height);
    }
    for (int32_t y = 0; y < height; ++y) {
        for (int32_t x = 0; x < width; x += 64) {
            Word shows = 0;
            Word sees_through = 0;
            for (int32_t bit = 0; bit < min(width - x, 64); ++bit, ++pixels) {
                shows |= Word{*pixels != 0} << bit;
                sees_through |= Word{*pixels < 0xff000000} << bit;
            }
            showing_.push_back(shows);
            see_through_.push_back(sees_through);
        }
    }
}

Extents Opacity::extents(const PixelRect& part) const {
    const PixelRect tight = shown(part);
    if (tight.empty()) return {};
    const PixelRect inner = solid(tight);
    // Filtering reaches into the next texel, but never out of the part.
    const auto moved_out = [&](const PixelRect& rect, int32_t by) {
        return PixelRect{rect.left - part.left - (rect.left > part.left ? by : 0),
                         rect.top - part.top - (rect.top > part.top ? by : 0),
                         rect.right - part.left + (rect.right < part.right ? by : 0),
                         rect.bottom - part.top + (rect.bottom < part.bottom ? by : 0)};
    };
    return {moved_out(tight, 1), inner.empty() ? PixelRect{} : moved_out(inner, -1)};
}

PixelRect Opacity::shown(const PixelRect& part) const {
    PixelRect found{part.right, part.bottom, part.left, part.top};
    for (int32_t y = part.top; y < part.bottom; ++y) {
        const Word* row = &showing_[y * row_words_];
        const int32_t left = first_set(row, part.left, part.right);
        if (left == part.right) continue;
        found = {min(found.left, left), min(found.top, y), max(found.right, after_last_set(row, left, part.right)),
                 y + 1};
    }
    return found;
}

/// Grows a rectangle from the middle, a row at a time, towards whichever side keeps it wider.
PixelRect Opacity::solid(const PixelRect& part) const {
    const int32_t middle = (part.left + part.right) / 2;
    const auto with_row = [&](const PixelRect& rect, int32_t y) -> PixelRect {
        if (y < part.top || y >= part.bottom) return {};
        const Word* row = &see_through_[y * row_words_];
        return {after_last_set(row, rect.left, middle), min(rect.top, y), first_set(row, middle, rect.right),
                max(rect.bottom, y + 1)};
    };
    const int32_t start = (part.top + part.bottom) / 2;
    PixelRect best;
    for (PixelRect rect = with_row({part.left, start, part.right, start}, start); !rect.empty();) {
        if (rect.width() * rect.height() > best.width() * best.height()) best = rect;
        const PixelRect up = with_row(rect, rect.top - 1);
        const PixelRect down = with_row(rect, rect.bottom);
        rect = up.width() > down.width() ? up : down;
    }
    return best;
}

} // namespace pipit::gles
