#pragma once

// All that the 2D renderer knows of 3D, so that a package without it links none of its code.

#include <memory>

#include <pipit/abi/assets.hpp>
#include <pipit/abi/renderer.hpp>

#include "render/soft/tile.hpp"

namespace pipit::soft {

struct Kernels;
class TextureCache;

/// Paints the 3D scenes that lie under a pass's 2D batches.
class ScenePainter {
public:
    struct Host {
        abi::Ref<abi::AssetsApi> assets;
        abi::Ref<abi::ExecutorApi> executor;
        TextureCache& textures; ///< It has a frame's own.
        const Kernels& kernels; ///< The painter takes their vector width.
    };

    virtual ~ScenePainter() = default;

    /// Lets go of textures that have not been used for a while.
    virtual void begin_frame() = 0;
    /// Sorts a pass's triangles into tiles, and returns how many there are. With none, it is not to be painted.
    [[nodiscard]] virtual uint32_t begin_pass(const abi::DrawList& list, const abi::Pass& pass,
                                              const abi::Framebuffer& target) = 0;
    /// Paints the tile whose corner is at (x, y), which is cleared to the colour of what lies outside the pass's view.
    /// Jobs may call it at the same time, each with its own `worker`.
    virtual void paint(int32_t x, int32_t y, Tile& tile, uint32_t worker) = 0;
    [[nodiscard]] virtual size_t texture_bytes() const = 0;
};

extern "C" ScenePainter* pipit_new_soft_painter(const ScenePainter::Host& host);

} // namespace pipit::soft
