// A canvas's frame and settings. Its drawing is in images.cpp, shapes.cpp, text.cpp and textures.cpp.

#include <pipit/recorder.hpp>

namespace pipit {
namespace {

struct Bounds {
    Vec2 low;
    Vec2 high;
};

/// The upright box around a mapped rectangle.
Bounds bounds(const Transform& transform, const Rect& area) {
    const Vec2 first = transform.point(area.corner());
    Bounds box{first, first};
    for (const Vec2 corner : {Vec2{area.right(), area.y}, {area.x, area.bottom()}, {area.right(), area.bottom()}}) {
        const Vec2 p = transform.point(corner);
        box = {{min(box.low.x, p.x), min(box.low.y, p.y)}, {max(box.high.x, p.x), max(box.high.y, p.y)}};
    }
    return box;
}

Rect to_rect(const PixelRect& pixels) {
    return {static_cast<float>(pixels.left), static_cast<float>(pixels.top), static_cast<float>(pixels.width()),
            static_cast<float>(pixels.height())};
}

/// The common part of two rectangles, with no negative size if there is none.
PixelRect clipped(const PixelRect& a, const PixelRect& b) {
    const PixelRect common = intersection(a, b);
    return common.empty() ? PixelRect{} : common;
}

} // namespace

Canvas& Recorder::begin(const abi::DrawInfo& info) {
    const Rect view = to_rect(info.view);
    const float scale = info.pixels_per_unit;
    canvas_.info_ = info;
    canvas_.screen_ = Screen(info.local ? *info.local
                                        : abi::Local{.canvas_size = view.size() / scale,
                                                     .safe_area = {0, 0, view.width / scale, view.height / scale}});
    canvas_.recording_.reset();
    canvas_.recording_.begin_pass(abi::Pass::screen, info.view, {{scale, 0}, {0, scale}, view.corner()});
    canvas_.reset_settings();
    return canvas_;
}

Canvas& Recorder::begin_overlay() {
    canvas_.reset_settings();
    canvas_.recording_.next_stage();
    return canvas_;
}

const abi::DrawList* Recorder::finish() {
    canvas_.recording_.end_pass({});
    return canvas_.recording_.list();
}

Canvas::Canvas(abi::Module* owner)
    : assets_(abi::find<abi::AssetsApi>(owner)), runtime_(abi::find<abi::RuntimeApi>(owner)) {
    assets_.frame_textures_ = &recording_.textures;
    points_.reserve(1024);
}

void Canvas::reset_settings() {
    const detail::Recording::OpenPass& present = recording_.present();
    recording_.change() = {.transform = present.base, .clip = present.pass.view, .filter = info_.filter};
}

void Canvas::restore(const detail::DrawSettings& saved) {
    detail::DrawSettings& settings = recording_.change();
    settings = saved;
    settings.clip = clipped(saved.clip, recording_.present().pass.view); // in case the scope outlived its pass
}

void Canvas::clear(Color color) {
    const PixelRect area = recording_.settings().clip;
    if (area == recording_.present().pass.view) return recording_.clear_pass(color);
    const Scope restore_settings = scope();
    recording_.change().transform = {};
    set_blend(Blend::normal);
    rect(to_rect(area), color);
}

void Canvas::transform(const Transform& transform) {
    Transform& whole = recording_.change().transform;
    whole = whole * transform;
}

void Canvas::clip(const Rect& area) {
    detail::DrawSettings& settings = recording_.change();
    const Bounds box = bounds(settings.transform, area);
    // The pixels whose centres are inside, as for a sprite.
    const auto edge = [](float at) { return ceil_to_int(at - 0.5f); };
    const PixelRect pixels{edge(box.low.x), edge(box.low.y), edge(box.high.x), edge(box.high.y)};
    settings.clip = area.width > 0 && area.height > 0 ? clipped(settings.clip, pixels) : PixelRect{};
}

Rect Canvas::visible_area() const {
    const detail::DrawSettings& settings = recording_.settings();
    if (settings.clip.empty() || settings.transform.determinant() == 0) return {};
    const Bounds box = bounds(settings.transform.inverse(), to_rect(settings.clip));
    return {box.low.x, box.low.y, box.high.x - box.low.x, box.high.y - box.low.y};
}

float Canvas::pixels_per_unit() const {
    const Transform& transform = recording_.settings().transform;
    return max(length(transform.x_axis), length(transform.y_axis));
}

} // namespace pipit
