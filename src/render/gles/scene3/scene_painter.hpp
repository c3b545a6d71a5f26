#pragma once

// All that the 2D renderer knows of 3D.

#include "render/gles/planner.hpp"
#include "render/gles/stream.hpp"

namespace pipit::gles {

/// Draws a list's scenes. It leaves GL's state as the 2D renderer had it.
class ScenePainter {
public:
    /// The parts of the renderer that it shares.
    struct Host {
        abi::Ref<abi::GlApi> context;
        abi::Ref<abi::AssetsApi> assets;
        Log log;
        Device& device;
        Stream& stream;
        Textures& textures;
    };

    virtual ~ScenePainter() = default;

    /// Sends a frame's data to the GPU, after the stream has sent its own. Call it for frames without scenes too.
    /// The screen shows the list at `scale`, and is the window itself if `window` is true.
    virtual void begin_frame(const abi::DrawList& list, std::span<const PlannedPass> passes, float scale,
                             bool window) = 0;
    /// Draws on a tile of one of those passes, which is bound and cleared. Returns how many draws that took.
    virtual uint32_t paint(const PlannedPass& pass, int32_t layer) = 0;
};

/// Null if the driver will not do, which is logged.
extern "C" ScenePainter* pipit_new_gles_painter(const ScenePainter::Host& host);

} // namespace pipit::gles
