// Alone in its file, because a package without 3D links another in its place.

#include "render/soft/kernels.hpp"
#include "render/soft/scene3/rasteriser.hpp"

namespace pipit::soft {

[[gnu::weak]] std::unique_ptr<ScenePainter> make_scene_painter(abi::Ref<abi::AssetsApi> assets,
                                                               abi::Ref<abi::ExecutorApi> executor,
                                                               TextureCache& textures, const Kernels& kernels) {
    return std::make_unique<scene3::Rasteriser>(assets, executor, textures, scene3::kernels_for(kernels.lanes));
}

} // namespace pipit::soft
