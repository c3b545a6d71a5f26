#include <pipit/sheet.hpp>

#include <pipit/canvas.hpp>

#include "kit/sheet_format.hpp"

namespace pipit {
namespace {

constexpr Vec2 central_pivot{0.5f, 0.5f};

/// How many frames of a grid fit along one side of its image.
int32_t cells_along(float image_side, float size, const SheetGrid& grid) {
    return clamp(floor_to_int((image_side - grid.margin + grid.spacing) / (size + grid.spacing)), 0, 8192);
}

/// A sheet's frames and their times, whether it is cooked or a grid.
class Frames {
public:
    Frames(const Assets& assets, const Sheet& sheet) : image_{sheet.id}, grid_(sheet.cells) {
        if (!sheet) return;
        if (!(grid_.size.x > 0 && grid_.size.y > 0)) {
            blob = detail::Blob(assets.cooked(abi::AssetKind::sheet, sheet.id));
            header = blob.read<cooked::SheetHeader>();
            count = static_cast<int32_t>(header.frames.count);
            if (count > 0) return;
            grid_ = {.size = assets.size(image_)}; // the placeholder
        }
        const Vec2 size = assets.size(image_);
        columns_ = cells_along(size.x, grid_.size.x, grid_);
        count = min(columns_ * cells_along(size.y, grid_.size.y, grid_), UINT16_MAX);
        grid_step_ = max(round_to_int(1e6f / grid_.fps), 1);
    }

    [[nodiscard]] Frame frame(int32_t index) const {
        if (index < 0 || index >= count) return {};
        if (grid_step_ == 0) {
            const cooked::SheetFrame frame = blob.at(header.frames, static_cast<uint32_t>(index));
            const float seconds = static_cast<float>(frame.end_ms - frame.start_ms) / 1000;
            return {{header.image}, frame.source, frame.offset, frame.size, frame.pivot, seconds};
        }
        const int32_t row = index / columns_;
        const Vec2 cell{static_cast<float>(index % columns_), static_cast<float>(row)};
        const Vec2 at = Vec2{grid_.margin, grid_.margin} + cell * (grid_.size + Vec2{grid_.spacing, grid_.spacing});
        return {image_, {at.x, at.y, grid_.size.x, grid_.size.y}, {}, grid_.size, central_pivot, 1 / grid_.fps};
    }

    /// When a frame starts, in microseconds from frame 0. `index` may be `count`.
    [[nodiscard]] int64_t start(int32_t index) const {
        if (grid_step_ != 0) return grid_step_ * index;
        return index == 0 ? 0 : int64_t{1000} * blob.at(header.frames, static_cast<uint32_t>(index - 1)).end_ms;
    }

    /// The frame that shows at a time, on the same clock.
    [[nodiscard]] int32_t at(int64_t time) const {
        if (grid_step_ != 0) return static_cast<int32_t>(time / grid_step_);
        return static_cast<int32_t>(blob.partition_point(
            header.frames, [time](const cooked::SheetFrame& frame) { return int64_t{1000} * frame.end_ms <= time; }));
    }

    detail::Blob blob;
    cooked::SheetHeader header{};
    int32_t count = 0;

private:
    Image image_;
    SheetGrid grid_;
    int32_t columns_ = 0;
    int64_t grid_step_ = 0; ///< 0 for a cooked sheet.
};

/// A clip as passes over its frames. After the first, a pass that turns round leaves out the frame it starts from.
struct Passes {
    Passes(const Frames& frames, Clip clip)
        : first(clip.first),
          last(min(clip.first + clip.count, frames.count) - 1),
          backwards(clip.direction == ClipDirection::reverse || clip.direction == ClipDirection::ping_pong_reverse),
          turns(clip.direction >= ClipDirection::ping_pong && last > first) {
        if (last < first) return;
        begin = frames.start(first);
        whole = there = back = frames.start(last + 1) - begin;
        if (!turns) return;
        const int64_t without_first = begin + whole - frames.start(first + 1);
        const int64_t without_last = frames.start(last) - begin;
        there = backwards ? without_last : without_first;
        back = backwards ? without_first : without_last;
    }

    /// The time that a number of passes take.
    [[nodiscard]] int64_t time_of(int32_t passes) const { return whole + passes / 2 * back + (passes - 1) / 2 * there; }

    int32_t first;
    int32_t last;
    bool backwards;
    bool turns;
    int64_t begin = 0;
    int64_t whole = 0; ///< The first pass.
    int64_t back = 0;  ///< The second, fourth and so on.
    int64_t there = 0; ///< The third, fifth and so on.
};

} // namespace

Sheet Assets::sheet(std::string_view path) const {
    const Sheet sheet{request(abi::AssetKind::sheet, path)};
    const detail::Blob blob(cooked(abi::AssetKind::sheet, sheet.id));
    // Asking for its image has the renderer load it before the first frame that shows it.
    if (const auto header = blob.read<cooked::SheetHeader>(); header.image != 0)
        static_cast<void>(image(blob.text(header.image_path)));
    return sheet;
}

Placement Frame::place(Placement whole) const {
    Vec2 full = size;
    Vec2 part = source.size();
    Vec2 corner = offset;
    if (has(whole.flip, Flip::diagonal)) {
        for (Vec2* v : {&full, &part, &corner}) *v = {v->y, v->x};
    }
    if (has(whole.flip, Flip::x)) corner.x = full.x - corner.x - part.x;
    if (has(whole.flip, Flip::y)) corner.y = full.y - corner.y - part.y;
    whole.source = source;
    if (part.x > 0 && part.y > 0) whole.pivot = (whole.pivot * full - corner) / part;
    return whole;
}

int32_t Sheet::frame_count(const Assets& assets) const { return Frames(assets, *this).count; }

Frame Sheet::frame(const Assets& assets, int32_t index) const { return Frames(assets, *this).frame(index); }

Clip Sheet::clip(const Assets& assets, uint32_t name) const {
    const Frames frames(assets, *this);
    const auto clips = frames.header.clips;
    const cooked::SheetClip clip = frames.blob.at(clips, frames.blob.lower_bound(clips, name));
    if (clip.name != name) return {};
    return {clip.first, clip.count, static_cast<ClipDirection>(clip.direction), clip.repeats};
}

Clip Sheet::all(const Assets& assets) const { return {.count = static_cast<uint16_t>(frame_count(assets))}; }

int32_t Sheet::frame_at(const Assets& assets, Clip clip, float seconds) const {
    const Frames frames(assets, *this);
    const Passes passes(frames, clip);
    if (passes.whole <= 0) return 0;
    // A tenth of a millisecond is added, so that a time summed from ticks does not fall just short of a frame's start.
    auto time = static_cast<int64_t>(double{clamp(seconds, 0.0f, 1e9f)} * 1e6) + 100;
    if (clip.repeats != 0) time = min(time, passes.time_of(clip.repeats) - 1);

    bool backwards = passes.backwards;
    if (!passes.turns) {
        time %= passes.whole;
    } else if (time >= passes.whole) {
        time = (time - passes.whole) % (passes.back + passes.there);
        const bool returning = time < passes.back;
        time += passes.whole - passes.back - (returning ? 0 : passes.there);
        backwards = backwards != returning;
    }
    return frames.at(passes.begin + (backwards ? passes.whole - 1 - time : time));
}

float Sheet::duration(const Assets& assets, Clip clip) const {
    const Passes passes(Frames(assets, *this), clip);
    const int64_t round = passes.turns ? passes.back + passes.there : passes.whole;
    return static_cast<float>(static_cast<double>(clip.repeats != 0 ? passes.time_of(clip.repeats) : round) / 1e6);
}

std::optional<Slice> Sheet::slice(const Assets& assets, std::string_view name, int32_t index) const {
    const Frames frames(assets, *this);
    if (index < 0 || index >= frames.count) return {};
    const uint32_t wanted = name_id(name);
    const uint32_t after = frames.blob.partition_point(frames.header.slice_keys, [&](const cooked::SheetSliceKey& key) {
        return key.name != wanted ? key.name < wanted : key.frame <= static_cast<uint32_t>(index);
    });
    const cooked::SheetSliceKey key = frames.blob.at(frames.header.slice_keys, after - 1);
    if (key.name != wanted || key.area.width <= 0) return {};
    return Slice{key.area, {key.border[0], key.border[1], key.border[2], key.border[3]}, key.pivot};
}

void Sheet::draw(Canvas& canvas, int32_t index, const Placement& placement) const {
    const Frame shown = frame(canvas.assets(), index);
    Placement whole = placement;
    if (whole.pivot == central_pivot) {
        // The artist's pivot is a point of the picture, so it flips with it.
        whole.pivot = has(whole.flip, Flip::diagonal) ? Vec2{shown.pivot.y, shown.pivot.x} : shown.pivot;
        if (has(whole.flip, Flip::x)) whole.pivot.x = 1 - whole.pivot.x;
        if (has(whole.flip, Flip::y)) whole.pivot.y = 1 - whole.pivot.y;
    }
    canvas.draw(shown.image, shown.place(whole));
}

} // namespace pipit
