#include <pipit/world/pose.hpp>

#include "kit/collision/convex.hpp"
#include "kit/collision/mask_kernels.hpp"

namespace pipit {
namespace {

Vec2 vec(int32_t x, int32_t y) { return {static_cast<float>(x), static_cast<float>(y)}; }

/// The first pixel whose centre is at or past `edge`, as the renderers have it.
int32_t first_pixel(float edge) { return ceil_to_int(clamp(edge, -0x1p29f, 0x1p29f) - 0.5f); }

PixelRect pixels_in(const Rect& box) {
    return {first_pixel(box.x), first_pixel(box.y), first_pixel(box.right()), first_pixel(box.bottom())};
}

} // namespace

Mask::Mask(int32_t width, int32_t height, float density)
    : width_(width), height_(height), overlap_(MaskKernels::usable()[0].overlap), density_(density) {
    const auto count = static_cast<size_t>((width + 63) / 64 + 1) * static_cast<size_t>(stride());
    words_.reserve(count);
    std::memset(words_.extend(count), 0, count * sizeof(uint64_t));
}

Mask::Mask(const Assets& assets, Image image) {
    if (!image || image.id >= abi::frame_texture_bit) return;
    abi::ImageInfo info;
    assets.api().call(&abi::AssetsApi::image, image.id, &info);
    Buffer<Pixel> pixels;
    pixels.reserve(static_cast<size_t>(info.width) * static_cast<size_t>(info.height));
    assets.api().call(&abi::AssetsApi::read_image, image.id, pixels.data(), info.width);
    *this = Mask(info.width, info.height, info.density);
    const Pixel* pixel = pixels.data();
    for (int32_t y = 0; y < height_; ++y) {
        for (int32_t x = 0; x < width_; ++x) {
            if (*pixel++ >> 24 >= 128) set(x, y);
        }
    }
    measure();
}

Mask Mask::part(const Rect& source, Flip flip) const {
    const auto texel = [this](float units, int32_t size) {
        return to_int(clamp(units * density_ + 0.5f, 0.0f, static_cast<float>(size)));
    };
    const PixelRect area{texel(source.x, width_), texel(source.y, height_), texel(source.right(), width_),
                         texel(source.bottom(), height_)};
    if (area.empty()) return {};
    const bool swap = has(flip, Flip::diagonal);
    Mask cut(swap ? area.height() : area.width(), swap ? area.width() : area.height(), density_);
    for (int32_t y = 0; y < cut.height_; ++y) {
        for (int32_t x = 0; x < cut.width_; ++x) {
            const int32_t u = has(flip, Flip::x) ? cut.width_ - 1 - x : x;
            const int32_t v = has(flip, Flip::y) ? cut.height_ - 1 - y : y;
            if (solid(area.left + (swap ? v : u), area.top + (swap ? u : v))) cut.set(x, y);
        }
    }
    cut.measure();
    return cut;
}

void Mask::measure() {
    for (size_t i = 0; i < std::size(facings); ++i) {
        low_[i] = kit::infinity;
        high_[i] = -kit::infinity;
    }
    int64_t count = 0;
    int64_t sum_x = 0;
    int64_t sum_y = 0;
    for (int32_t y = 0; y < height_; ++y) {
        for (int32_t x = 0; x < width_; ++x) {
            if (!solid(x, y)) continue;
            ++count;
            sum_x += x;
            sum_y += y;
            if (solid(x - 1, y) && solid(x + 1, y)) continue;
            for (size_t i = 0; i < std::size(facings); ++i) {
                const float middle = dot(facings[i], vec(x, y) + Vec2{0.5f, 0.5f});
                const float half = (abs(facings[i].x) + abs(facings[i].y)) / 2;
                low_[i] = min(low_[i], middle - half);
                high_[i] = max(high_[i], middle + half);
            }
        }
    }
    if (count == 0) return;
    center_ = vec(static_cast<int32_t>(sum_x / count), static_cast<int32_t>(sum_y / count)) + Vec2{1, 1};
    radius_ = sqrt(static_cast<float>(count) / pi);
}

Collider::Collider(const Mask& mask, const Placement& placement) {
    if (mask.radius_ == 0) return;
    const Vec2 size = vec(mask.width_, mask.height_);
    frame_ = Pose{placement.at, placement.angle, placement.scale / mask.density_}.transform();
    frame_.origin = frame_.point(-placement.pivot * size);

    const float* const low = mask.low_;
    const float* const high = mask.high_;
    Vec2 octagon[] = {{low[0], low[1] - low[0]},    {low[1] - low[2], low[2]},    {low[2] - low[3], low[2]},
                      {high[0], low[3] + high[0]},  {high[0], high[1] - high[0]}, {high[1] - high[2], high[2]},
                      {high[2] - high[3], high[2]}, {low[0], high[3] + low[0]}};
    for (Vec2& corner : octagon) corner = frame_.point(corner);
    enclose(octagon);
    if (empty()) return;
    mask_ = &mask;

    const float texel = sqrt(abs(frame_.determinant()));
    const float spare = (length(frame_.x_axis) + length(frame_.y_axis)) / 64; // covers the nudge
    pixels_ = intersection(pixels_in(bounds_.grown(spare)), pixels_in(box_around({0, 0, size.x, size.y}, frame_)));
    aligned_ = frame_.x_axis == Vec2{1, 0} && frame_.y_axis == Vec2{0, 1} &&
               max(abs(frame_.origin.x), abs(frame_.origin.y)) < 0x1p22f;
    column_ = first_pixel(frame_.origin.x);
    row_ = first_pixel(frame_.origin.y);

    const Vec2 origin = frame_.origin - vec(pixels_.left, pixels_.top) - Vec2{0.5f, 0.5f};
    const Transform from_texels{frame_.x_axis, frame_.y_axis, origin};
    Transform& to_texels = sampling_.to_texels = from_texels.inverse();
    to_texels.origin += {MaskKernels::nudge, MaskKernels::nudge};
    sampling_.center = from_texels.point(mask.center_);
    sampling_.radius = mask.radius_ * texel;
    for (size_t i = 0; i < std::size(Mask::facings); ++i) {
        constexpr float margin = 0.125f; // texels, for rounding and for tilting a level side
        const float per_y = dot(Mask::facings[i], to_texels.y_axis);
        const float per_x = dot(Mask::facings[i], to_texels.x_axis);
        const float inverse = 1 / (abs(per_x) > abs(per_y) * 0x1p-20f ? per_x : abs(per_y) * 0x1p-20f);
        const float start = dot(Mask::facings[i], to_texels.origin);
        const float a = (low[i] - margin - start) * inverse;
        const float b = (high[i] + margin - start) * inverse;
        sampling_.left[i] = min(a, b);
        sampling_.right[i] = max(a, b);
        sampling_.slope[i] = -per_y * inverse;
    }
}

} // namespace pipit
