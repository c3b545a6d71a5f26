#pragma once

#include <pipit/abi/renderer.hpp>

#include "render/soft/scene.hpp"
#include "render/soft/stamp_cache.hpp"
#include "render/soft/texture_cache.hpp"

namespace pipit::soft {

/// Turns a pass's records into a scene.
class SceneBuilder {
public:
    SceneBuilder(abi::Ref<abi::AssetsApi> assets, TextureCache& textures, StampCache& stamps, bool with_bands);

    /// The scene stays valid until the next call.
    const Scene& build(const abi::DrawList& list, const abi::Pass& pass, const abi::Framebuffer& target,
                       ScenePainter* backdrop);

private:
    void add_sprites(const abi::DrawList& list, abi::Batch batch);
    void add_box(const abi::Box& box, const abi::Batch& batch);
    void add_glyph(const abi::Glyph& glyph, const abi::Batch& batch);
    void add_polygon(std::span<const abi::Edge> edges, const Transform& to_pixels, const PlacedPaint& paint,
                     const abi::Batch& batch);
    void add_painted(ItemKind kind, size_t index, const PixelRect& bounds, const PlacedPaint& paint, Blend blend);
    void add_copy(Item item, const Texture& texture, const PixelRect& source, const PixelRect& bounds,
                  const PixelRect& clip);
    void add(Item item, const PixelRect& bounds);
    void list_items_by_tile();

    abi::Ref<abi::AssetsApi> assets_;
    TextureCache& textures_;
    StampCache& stamps_;
    bool with_bands_;
    PixelRect target_;
    Scene scene_;
    Buffer<abi::Edge> outline_;
    Buffer<formats::RowEdge> row_edges_;
};

} // namespace pipit::soft
