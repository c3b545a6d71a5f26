#pragma once

#include <vector>

#include <pipit/abi/draw.hpp>

namespace pipit::test {

/// A draw list written record by record, so that a test can hold values that `Canvas` would never pass on.
class Frame {
public:
    abi::Batch settings{}; ///< For the records that are added next.
    std::vector<abi::Cut> cuts{{{}, {0.5f, 0.5f}}};
    std::vector<abi::FrameTexture> textures;
    std::vector<Pixel> pixels;

    /// The screen's pass comes last.
    void begin_pass(uint32_t texture, Color clear, const PixelRect& view) {
        passes_.push_back({texture, clear, view, static_cast<uint32_t>(batches_.size()), 0});
        settings = {.clip = view};
    }
    void begin_screen(int32_t width, int32_t height, Color clear = colors::black) {
        begin_pass(abi::Pass::screen, clear, {0, 0, width, height});
    }

    /// A value for `Sprite::cut_and_flip`.
    uint32_t cut(const Rect& source, Vec2 pivot, Flip flip = Flip::none) {
        cuts.push_back({source, pivot});
        return static_cast<uint32_t>(cuts.size() - 1) | static_cast<uint32_t>(flip) << abi::Sprite::flip_shift;
    }
    void add(const abi::Sprite& sprite) { add(abi::RecordKind::sprite, sprites_, sprite); }
    void add(const abi::Box& box) { add(abi::RecordKind::box, boxes_, box); }
    void add(const abi::Glyph& glyph) { add(abi::RecordKind::glyph, glyphs_, glyph); }
    void add(const std::vector<Vec2>& loop, const abi::Paint& paint) {
        const abi::Polygon polygon{static_cast<uint32_t>(edges_.size()), static_cast<uint32_t>(loop.size()), paint};
        for (size_t i = 0; i < loop.size(); ++i) edges_.push_back({loop[i], loop[(i + 1) % loop.size()]});
        add(abi::RecordKind::polygon, polygons_, polygon);
    }

    [[nodiscard]] abi::DrawList list() const {
        using abi::array_of;
        return {.passes = array_of(passes_),
                .batches = array_of(batches_),
                .sprites = array_of(sprites_),
                .cuts = array_of(cuts),
                .boxes = array_of(boxes_),
                .polygons = array_of(polygons_),
                .edges = array_of(edges_),
                .glyphs = array_of(glyphs_),
                .textures = array_of(textures),
                .pixels = array_of(pixels)};
    }

private:
    template <class Record>
    void add(abi::RecordKind kind, std::vector<Record>& records, const Record& record) {
        const auto continues = [&](const abi::Batch& last) {
            return last.kind == kind && last.transform == settings.transform && last.clip == settings.clip &&
                   last.blend == settings.blend && last.filter == settings.filter;
        };
        if (passes_.back().batch_count == 0 || !continues(batches_.back())) {
            settings.kind = kind;
            settings.first = static_cast<uint32_t>(records.size());
            batches_.push_back(settings);
            ++passes_.back().batch_count;
        }
        ++batches_.back().count;
        records.push_back(record);
    }

    std::vector<abi::Pass> passes_;
    std::vector<abi::Batch> batches_;
    std::vector<abi::Sprite> sprites_;
    std::vector<abi::Box> boxes_;
    std::vector<abi::Polygon> polygons_;
    std::vector<abi::Edge> edges_;
    std::vector<abi::Glyph> glyphs_;
};

[[nodiscard]] constexpr abi::Paint solid(Color color) { return {abi::PaintKind::solid, color, color, {}, {}}; }

} // namespace pipit::test
