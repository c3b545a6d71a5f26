#pragma once

// Each draws to a window of its own, which it never presents.

#include <pipit/abi/gl.hpp>
#include <pipit/canvas.hpp>

#include "soft/peers.hpp"

namespace pipit::bench {

/// Where the timing of a frame stops.
enum class Until : uint8_t { submitted, finished };

using Drawer = std::function<void(Canvas& canvas, uint32_t frame)>;
/// Adds a scene's assets, and returns what draws its frames.
using MakeDrawer = std::function<Drawer(test::MemoryAssets& assets)>;

/// A benchmark of submitting alone, on Mesa's driver that does nothing.
[[nodiscard]] Benchmark submit_benchmark(const char* name, std::function<Match()> set_up);

[[nodiscard]] std::unique_ptr<Contender> gles_pipit(std::string name, const SharedScene& scene, Until until,
                                                    const abi::RenderOptions& options = {});
[[nodiscard]] std::unique_ptr<Contender> gles_pipit(std::string name, const MakeDrawer& make, Until until);
/// One vertex array over an atlas, filled by hand, and one draw.
[[nodiscard]] std::unique_ptr<Contender> sfml_peer(const SharedScene& scene, Until until);
/// SDL2's GLES2 renderer over an atlas, so that its batch never breaks.
[[nodiscard]] std::unique_ptr<Contender> sdl_renderer_peer(const SharedScene& scene, Until until);

// These use the context that is current.
void end_frame(Until until);
[[nodiscard]] Picture read_window();
[[nodiscard]] bool on_llvmpipe();

/// A scene's images, which are all of one size, side by side.
[[nodiscard]] Picture atlas_of(const SpriteScene& scene);

} // namespace pipit::bench
