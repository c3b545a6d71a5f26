#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include <pipit/abi/game.hpp>
#include <pipit/assets.hpp>
#include <pipit/detail/recording.hpp>
#include <pipit/paint.hpp>
#include <pipit/placement.hpp>
#include <pipit/screen.hpp>

namespace pipit {

class Surface;
namespace detail {
class SceneRecording;
}

/// Points from an array, a vector or a list in braces. It does not own them.
struct Points : std::span<const Vec2> {
    using span::span;
    constexpr Points(std::span<const Vec2> points) : span(points) {}
    constexpr Points(std::initializer_list<Vec2> points) : span(points.begin(), points.size()) {}
};

/// Names a render target: `"minimap"`, or `{"chunk", 7}` for one of many.
struct TargetKey {
    constexpr TargetKey(const char* name, uint32_t number = 0) : value(uint64_t{name_id(name)} << 32 | number) {}

    uint64_t value;
};

/// How large a render target is.
struct TargetSize {
    /// In canvas units, and as sharp as the screen.
    constexpr TargetSize(float width, float height) : units{width, height} {}
    /// With no `texels_per_unit`, the target is as sharp as the screen.
    constexpr TargetSize(Vec2 size, float texels_per_unit = 0) : units(size), density(texels_per_unit) {}

    Vec2 units;
    float density = 0;
};

/// Records one frame's drawing. Lengths are in canvas units; angles are in radians, clockwise from the X axis.
/// Later drawing covers earlier, within a layer. Each frame starts black, with default settings.
class Canvas {
public:
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;

    // The frame

    /// The screen as it is now.
    [[nodiscard]] const Screen& screen() const { return screen_; }
    /// How far this frame is from the tick before last (0) to the last (1). Draw at `lerp(before, now, this)`.
    [[nodiscard]] float interpolation() const { return info_.interpolation; }
    /// True while the game is paused.
    [[nodiscard]] bool paused() const { return info_.local && info_.local->paused; }
    /// The numbers that were tuned, for `Tunable`. Null outside an engine.
    [[nodiscard]] const abi::Tuned* tuned() const { return info_.local ? info_.local->tuned : nullptr; }
    /// The same assets that a tick has.
    [[nodiscard]] const Assets& assets() const { return assets_; }
    /// Starts the picture again on a background of `color`. Under a clip, it paints the clipped part instead.
    void clear(Color color);

    // Images

    /// Draws an image, by default whole and with its centre at `at`.
    [[gnu::always_inline]] void draw(Image image, const Placement& placement = {}) {
        uint32_t cut = 0;
        if (placement.source != whole_image || placement.pivot != Vec2{0.5f, 0.5f}) {
            if (!(placement.source.width > 0 && placement.source.height > 0)) return;
            cut = recording_.cut(placement.source == whole_image ? Rect{} : placement.source, placement.pivot);
        }
        recording_.add({placement.at, placement.scale, placement.angle,
                        placement.opacity == 1 ? placement.tint : placement.tint.faded(placement.opacity), image.id,
                        cut | static_cast<uint32_t>(placement.flip) << abi::Sprite::flip_shift});
    }
    /// Draws a surface as it is now.
    void draw(const Surface& surface, const Placement& placement = {}) { draw(image(surface), placement); }
    /// Stretches an image over `area`, but not its border.
    void nine_slice(Image image, const Rect& area, const NineSlice& slices);
    /// Draws a grid of tiles. Only those in view cost anything.
    void tiles(const Tileset& tileset, const TileLayer& layer);

    /// A surface's present pixels as an image, which lasts for this frame.
    [[nodiscard]] Image image(const Surface& surface);
    /// An image that `paint(Canvas&)` draws, on a transparent background. The handle lasts for this frame, but the
    /// renderer keeps the picture: `paint` runs only if `version` or `size` has changed, or the picture was lost.
    [[nodiscard]] Image target(TargetKey key, TargetSize size, uint64_t version, auto paint) {
        return target(key, size, version, &paint,
                      [](void* self, Canvas& canvas) { (*static_cast<decltype(paint)*>(self))(canvas); });
    }

    // Shapes

    /// A rectangle. Its outline lies inside it.
    void rect(const Rect& area, const Paint& paint, Stroke stroke = filled) { rounded_rect(area, 0, paint, stroke); }
    /// A rectangle with round corners. Its outline lies inside it.
    void rounded_rect(const Rect& area, float radius, const Paint& paint, Stroke stroke = filled);
    /// A circle. Its outline lies inside it.
    void circle(Vec2 center, float radius, const Paint& paint, Stroke stroke = filled);
    /// An upright ellipse. Its outline lies inside it.
    void ellipse(Vec2 center, Vec2 radii, const Paint& paint, Stroke stroke = filled);
    /// A slice of a circle, from the angle `start` through `sweep`. Its outline is centred on its edge.
    void pie(Vec2 center, float radius, float start, float sweep, const Paint& paint, Stroke stroke = filled);
    /// A polygon, which may be concave. Its outline is centred on its edge.
    void polygon(Points points, const Paint& paint, Stroke stroke = filled);
    /// A straight line.
    void line(Vec2 from, Vec2 to, const Paint& paint, Stroke stroke = {});
    /// Joined lines. They are one shape, so a translucent one is no darker where it meets itself.
    void polyline(Points points, const Paint& paint, Stroke stroke = {});
    /// A line along a circle, from the angle `start` through `sweep`.
    void arc(Vec2 center, float radius, float start, float sweep, const Paint& paint, Stroke stroke = {});

    // Text

    /// Draws UTF-8 text, and returns the size that `Assets::measure` gives.
    Vec2 text(std::string_view text, const TextStyle& style = {});

    // Settings

    /// Puts the transform, clip, layer, blend and filter back as they were when it was made.
    class [[nodiscard]] Scope {
    public:
        Scope(const Scope&) = delete;
        ~Scope() { canvas_.restore(saved_); }

    private:
        friend Canvas;
        explicit Scope(Canvas& canvas) : canvas_(canvas), saved_(canvas.recording_.settings()) {}

        Canvas& canvas_;
        detail::DrawSettings saved_;
    };

    /// Keeps changes of settings to a block: `const auto scope = canvas.scope();`
    Scope scope() { return Scope(*this); }
    /// Applies `transform` to later drawing, inside the transforms so far.
    void transform(const Transform& transform);
    /// Moves the origin.
    void translate(Vec2 offset) { transform(Transform::translation(offset)); }
    /// Turns about the origin.
    void rotate(float angle) { transform(Transform::rotation(angle)); }
    /// Scales about the origin.
    void scale(Scale factor) { transform(Transform::scaling(factor)); }
    /// Keeps later drawing inside `area` as well as any earlier clip. If it is turned, its bounding box is used.
    void clip(const Rect& area);
    /// Higher layers cover lower ones, whatever the order of drawing. The default is 0.
    void set_layer(int32_t layer) { recording_.change().layer = layer; }
    /// Sets how later drawing meets what is below.
    void set_blend(Blend blend) { recording_.change().blend = blend; }
    /// Sets how later images are read. The default comes from `game.toml`.
    void set_filter(Filter filter) { recording_.change().filter = filter; }

    /// A rectangle around all that can be seen, under the present transform and clip. Skip what lies outside it.
    [[nodiscard]] Rect visible_area() const;
    /// How many pixels a unit covers under the present transform, along the axis where it covers most.
    [[nodiscard]] float pixels_per_unit() const;

private:
    friend class MapPainter;
    friend class Recorder;
    friend class detail::SceneRecording;

    /// An image's texels, or a part of them.
    struct Texels {
        PixelRect area;
        float density;
    };

    explicit Canvas(abi::Module* owner);

    void reset_settings();
    void restore(const detail::DrawSettings& saved);
    [[nodiscard]] Texels texels(Image image, const Rect& source) const;
    Image target(TargetKey key, TargetSize size, uint64_t version, void* self, void (*paint)(void*, Canvas&));
    void box(abi::Box box);
    void path(Points points, bool closed, const Paint& paint, Stroke stroke);

    detail::Recording recording_;
    Buffer<Vec2> points_; // scratch
    Assets assets_;
    abi::Ref<abi::RuntimeApi> runtime_;
    abi::DrawInfo info_;
    Screen screen_;
};

} // namespace pipit
