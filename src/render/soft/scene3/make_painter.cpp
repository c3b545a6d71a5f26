// Alone in its file, because a package without 3D links another in its place.

#include "render/soft/kernels.hpp"
#include "render/soft/scene3/rasteriser.hpp"

namespace pipit::soft {

[[gnu::weak]] ScenePainter* pipit_new_soft_painter(const ScenePainter::Host& host) {
    return new scene3::Rasteriser(host.assets, host.executor, host.textures, scene3::kernels_for(host.kernels.lanes));
}

} // namespace pipit::soft
