#include "formats/shape_placement.hpp"

namespace pipit::formats {
namespace {

constexpr Vec2 half_pixel{0.5f, 0.5f};

/// False for NaN too. Squares of such values, and their products with a gradient's slope, stay finite.
bool modest(Vec2 v) { return abs(v.x) < 1e9f && abs(v.y) < 1e9f; }

/// Shortens one side of an upright box to just past the clip, where a float can still tell its pixels apart.
void trim(float& center, float& half, int32_t low, int32_t high, double margin) {
    if (half < 2 * abi::max_image_side) return;
    const double start = max(double{center} - half, min(low - margin, double{center} + half - 2 * margin));
    const double end = min(double{center} + half, max(high + margin, start + 2 * margin));
    center = static_cast<float>((start + end) / 2);
    half = static_cast<float>((end - start) / 2);
}

} // namespace

PlacedPaint place_paint(const abi::Paint& paint, const Transform& to_pixels) {
    const Pixel color = premultiplied(paint.color);
    if (paint.kind == abi::PaintKind::solid) return {paint.kind, color, color};

    // The map from pixels to a space in which the gradient runs from (0, 0) to (full weight, 0).
    const Vec2 span = (paint.to - paint.from) / PlacedPaint::full_weight;
    const Transform back = (to_pixels * Transform{span, {-span.y, span.x}, paint.from}).inverse();
    const Vec2 zero = to_pixels.point(paint.from) - half_pixel;
    const Pixel other = premultiplied(paint.other);
    if (span == Vec2{} || !modest(zero) || !modest(back.x_axis * 10) || !modest(back.y_axis * 10)) {
        return {abi::PaintKind::solid, other, other};
    }
    return {paint.kind, color, other, zero, {back.x_axis.x, back.y_axis.x}, {back.x_axis.y, back.y_axis.y}};
}

std::optional<PlacedBox> place_box(const abi::Box& box, const abi::Batch& batch) {
    const Vec2 heading = batch.transform.vector(box.axis);
    const float zoom = length(heading);
    if (!(zoom > 0)) return {};
    Vec2 axis = heading / zoom;
    Vec2 center = batch.transform.point(box.center);
    Vec2 half = Vec2{abs(box.half_size.x), abs(box.half_size.y)} * zoom;
    if (!(half.x > 0 && half.y > 0)) return {};
    const float strength = 256 * min(2 * half.x, 1.0f) * min(2 * half.y, 1.0f);
    half = {max(half.x, 0.5f), max(half.y, 0.5f)};
    const float radius = clamp(box.radius * zoom, 0.0f, min(half.x, half.y));
    float stroke = clamp(box.stroke * zoom, 0.0f, 1e9f);
    if (stroke >= min(half.x, half.y) + 0.5f) stroke = 0;

    const bool upright = axis.x == 0 || axis.y == 0;
    if (upright) {
        if (axis.x == 0) half = {half.y, half.x};
        axis = {1, 0};
        trim(center.x, half.x, batch.clip.left, batch.clip.right, double{radius} + stroke + 2);
        trim(center.y, half.y, batch.clip.top, batch.clip.bottom, double{radius} + stroke + 2);
    }
    if (!modest(center) || !modest(half) || !modest(axis)) return {};

    const Vec2 core = half - Vec2{radius, radius};
    // An upright side touches only the pixels that it enters. Otherwise coverage spreads half a pixel further.
    const float spread = radius + (upright ? 0 : 0.5f);
    const Vec2 reach{abs(axis.x) * core.x + abs(axis.y) * core.y + spread,
                     abs(axis.y) * core.x + abs(axis.x) * core.y + spread};
    const Vec2 low = center - reach;
    const Vec2 high = center + reach;
    const PixelRect bounds =
        intersection(batch.clip, {floor_to_int(low.x), floor_to_int(low.y), ceil_to_int(high.x), ceil_to_int(high.y)});
    if (bounds.empty()) return {};
    const bool whole_pixels = upright && radius == 0 && stroke == 0 && strength == 256 &&
                              low.x <= static_cast<float>(bounds.left) && low.y <= static_cast<float>(bounds.top) &&
                              high.x >= static_cast<float>(bounds.right) && high.y >= static_cast<float>(bounds.bottom);
    return PlacedBox{center - half_pixel, axis, core, radius, stroke, strength, bounds, whole_pixels};
}

} // namespace pipit::formats
