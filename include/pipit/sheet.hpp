#pragma once

// Sprite sheets: frames, named clips and slices, from Aseprite or from a plain grid.
//
//     sheet = ctx.assets.sheet("hero.aseprite");                       // in start
//     run = sheet.clip(ctx.assets, "run");
//     sheet.draw(canvas, sheet.frame_at(canvas.assets(), run, seconds), {.at = feet});   // in draw

#include <optional>

#include <pipit/assets.hpp>
#include <pipit/base/hash.hpp>
#include <pipit/placement.hpp>

namespace pipit {

class Canvas;

/// One picture of a sheet. Its empty border may be cut off, so `source` can be smaller than `size`.
struct Frame {
    Image image;
    Rect source;       ///< In the image. It is empty if the frame shows nothing.
    Vec2 offset;       ///< Of `source`, from the whole frame's top left corner.
    Vec2 size;         ///< Of the whole frame, as the artist saw it.
    Vec2 pivot;        ///< A fraction of the whole frame: its first slice's pivot, or else 0.5, 0.5.
    float seconds = 0; ///< How long it shows.

    /// What to give `Canvas::draw` with `image`, so that the whole frame lies as `whole` says and flips as one.
    [[nodiscard]] Placement place(Placement whole) const;
};

/// The order in which a clip shows its frames. The last two turn round at each end, and show the end frames once.
enum class ClipDirection : uint8_t { forward, reverse, ping_pong, ping_pong_reverse };

/// A run of frames to play: an Aseprite tag, or one written out, such as `Clip{.first = 4, .count = 6}`.
struct Clip {
    uint16_t first = 0;
    uint16_t count = 0;
    ClipDirection direction = ClipDirection::forward;
    uint16_t repeats = 0; ///< Passes before it stops on its last frame; 0 is for ever. There and back are two.

    constexpr bool operator==(const Clip&) const = default;
    constexpr explicit operator bool() const { return count != 0; }
    void state(auto& archive) { archive.parts(first, count, direction, repeats); }
};

/// A named rectangle of a frame, such as a hit box or a panel.
struct Slice {
    Rect area;         ///< From the whole frame's top left corner.
    Insets border = 0; ///< Around a nine-slice's centre.
    Vec2 pivot;        ///< From the same corner as `area`. It is the middle of `area` unless the artist set one.
};

/// How a plain image is cut into frames, left to right and then down.
struct SheetGrid {
    Vec2 size;         ///< Of a frame.
    float margin = 0;  ///< Around the grid.
    float spacing = 0; ///< Between frames.
    float fps = 10;

    constexpr bool operator==(const SheetGrid&) const = default;
    void state(auto& archive) { archive.parts(size, margin, spacing, fps); }
};

/// A handle to frames, which are numbered from 0. It is plain state. The empty handle has none, and a missing
/// sheet has one, which is the placeholder image.
struct Sheet {
    uint32_t id = 0;
    SheetGrid cells{}; ///< With a size, `id` is an image's.

    /// An image as a sheet: `Sheet::grid(image, {.size = {16, 24}, .fps = 12})`. It has no named clips or slices.
    [[nodiscard]] static constexpr Sheet grid(Image image, const SheetGrid& cells) { return {image.id, cells}; }

    /// How many frames it has.
    [[nodiscard]] int32_t frame_count(const Assets& assets) const;
    /// A frame. One that the sheet lacks shows nothing.
    [[nodiscard]] Frame frame(const Assets& assets, int32_t index) const;
    /// The first tag of that name. If there is none, the clip is false and stays on frame 0.
    [[nodiscard]] Clip clip(const Assets& assets, std::string_view name) const { return clip(assets, name_id(name)); }
    /// The same by the name's `name_id`, which can be kept in state.
    [[nodiscard]] Clip clip(const Assets& assets, uint32_t name) const;
    /// Every frame, forwards and for ever.
    [[nodiscard]] Clip all(const Assets& assets) const;
    /// The frame that a clip shows `seconds` after its start. The cost does not grow with the time.
    [[nodiscard]] int32_t frame_at(const Assets& assets, Clip clip, float seconds) const;
    /// How long a clip takes to finish, or to come round again if it repeats for ever.
    [[nodiscard]] float duration(const Assets& assets, Clip clip) const;
    /// A slice as it is in a frame, if it is there.
    [[nodiscard]] std::optional<Slice> slice(const Assets& assets, std::string_view name, int32_t index = 0) const;

    /// Draws a frame. The default `placement.pivot` stands for the frame's own; `placement.source` is not used.
    void draw(Canvas& canvas, int32_t index, const Placement& placement = {}) const;

    constexpr bool operator==(const Sheet&) const = default;
    constexpr explicit operator bool() const { return id != 0; }
    void state(auto& archive) { archive.parts(id, cells); }
};

} // namespace pipit
