#include "render/gles/looks.hpp"

#include <pipit/base/hash.hpp>

#include "formats/source_rect.hpp"

namespace pipit::gles {
namespace {

float texels_in(const PixelRect& rect) { return rect.empty() ? 0 : static_cast<float>(rect.width() * rect.height()); }

} // namespace

void Looks::begin_frame(abi::Array<abi::Cut> cuts) {
    cuts_ = cuts;
    ++frame_;
    last_id_ = 0;
    last_image_ = {};
    for (Look& look : recent_) look.key = UINT64_MAX; // No cut has so high an index.
}

Look Looks::make(uint64_t key) {
    const auto id = static_cast<uint32_t>(key);
    const abi::Sprite sprite{.cut_and_flip = static_cast<uint32_t>(key >> 32)};
    const abi::Cut& cut = cuts_[sprite.cut()];
    // The cuts of one image mostly come together.
    if (std::exchange(last_id_, id) != id) last_image_ = textures_.find(id);
    const PlacedImage& image = last_image_;
    const abi::ImageInfo& info = image.info;
    const PixelRect source = formats::source_texels(cut.source, info.width, info.height, info.density);
    const Look nothing{key, uint64_t{Table::no_look} << 32};
    if (!image.texture || source.empty()) return nothing;

    const uint32_t corners = (source.left | source.top << 16) + 0x9e3779b9u * (source.right | source.bottom << 16);
    Part& part = parts_[scramble(id | uint64_t{corners} << 32) >> (64 - part_bits)];
    if (part.image != id || part.source != source || (!image.opacity && part.frame != frame_)) {
        const PixelRect whole{0, 0, source.width(), source.height()};
        part = {.image = id, .source = source};
        part.extents =
            image.opacity ? image.opacity->extents(source) : Extents{whole, image.opaque ? whole : PixelRect{}};
    }
    const auto& [shown, solid] = part.extents;
    if (shown.empty()) return nothing;

    if (part.frame != frame_ || part.pivot != cut.pivot) {
        const PixelRect texels{info.x + source.left, info.y + source.top, info.x + source.right,
                               info.y + source.bottom};
        const Vec2 size = Vec2{static_cast<float>(source.width()), static_cast<float>(source.height())} / info.density;
        part.frame = frame_;
        part.pivot = cut.pivot;
        part.index = table_.add_look(texels, shown, size, cut.pivot);
        if (!solid.empty()) table_.add_look(texels, solid, size, cut.pivot);
    }
    const float texels_in_unit = info.density * info.density;
    const uint64_t what = part.index | (sprite.cut_and_flip - sprite.cut());
    return {key, static_cast<uint32_t>(image.layer) << Quad::layer_shift | what << 32, image.texture,
            texels_in(shown) / texels_in_unit, texels_in(solid) / texels_in_unit};
}

} // namespace pipit::gles
