#include "render/soft/renderer.hpp"

#include "render/soft/jobs.hpp"

namespace pipit::soft {
namespace {

/// A job is a few tiles side by side: long enough to pay for handing it out, and short enough to share evenly.
constexpr int32_t job_tiles = 4;

} // namespace

Renderer::Renderer(abi::Ref<abi::AssetsApi> assets, abi::Ref<abi::ExecutorApi> executor, const Kernels& kernels)
    : assets_(assets),
      executor_(executor),
      kernels_(kernels),
      textures_(assets),
      stamps_(assets),
      builder_(assets, textures_, stamps_, kernels.paint_band != nullptr),
      workspaces_(executor ? executor.call(&abi::ExecutorApi::workers) : 1) {
    for (uint32_t i = 0; i < workspaces_.size(); ++i) workspaces_[i].worker = i;
}

void Renderer::render(const abi::DrawList* list, const abi::Framebuffer* target) {
    textures_.begin_frame(*list);
    stamps_.begin_frame();
    if (with_3d && !scene_painter_ && list->scenes_if_any().list) {
        scene_painter_.reset(pipit_new_soft_painter({assets_, executor_, textures_, kernels_}));
    }
    if (with_3d && scene_painter_) scene_painter_->begin_frame();
    items_painted_ = 0;
    for (const abi::Pass& pass : list->passes) {
        if (pass.texture == abi::Pass::screen) {
            paint(*list, pass, *target);
            continue;
        }
        const abi::FrameTexture& texture = list->textures[pass.texture];
        int32_t stride = 0;
        Pixel* pixels = textures_.begin_pass(pass.texture, stride);
        paint(*list, pass, {reinterpret_cast<std::byte*>(pixels), texture.width, texture.height, stride * 4});
        // No blend makes an opaque pixel any less so.
        const bool opaque = pass.clear.a == 255 && pass.view == PixelRect{0, 0, texture.width, texture.height};
        textures_.end_pass(pass.texture, opaque);
    }
}

void Renderer::paint(const abi::DrawList& list, const abi::Pass& pass, const abi::Framebuffer& target) {
    if (target.width <= 0 || target.height <= 0) return;
    const uint32_t triangles = with_3d && scene_painter_ ? scene_painter_->begin_pass(list, pass, target) : 0;
    const Scene& scene = builder_.build(list, pass, target, triangles > 0 ? scene_painter_.get() : nullptr);
    items_painted_ += static_cast<uint32_t>(scene.items.size()) + triangles;
    // Any tile could hold every item, and jobs must not allocate. Only the part that is used takes memory.
    for (Workspace& workspace : workspaces_) {
        workspace.entries.reserve(scene.items.capacity());
        workspace.showings.reserve(scene.items.capacity());
    }

    struct Work {
        Renderer& renderer;
        const Scene& scene;
        const abi::Framebuffer& target;
    } work{*this, scene, target};
    const auto paint_tiles = [](void* context, uint32_t job, uint32_t worker) {
        const auto& [renderer, tiles, framebuffer] = *static_cast<Work*>(context);
        if (tiles.in_bands) return renderer.kernels_.paint_band(tiles, static_cast<int32_t>(job), framebuffer);
        const int32_t first = static_cast<int32_t>(job) * job_tiles;
        for (int32_t i = first; i < min(first + job_tiles, tiles.columns * tiles.rows); ++i) {
            renderer.kernels_.paint_tile(tiles, i % tiles.columns, i / tiles.columns, framebuffer,
                                         renderer.workspaces_[worker]);
        }
    };
    const auto jobs =
        static_cast<uint32_t>(scene.in_bands ? scene.rows : (scene.columns * scene.rows + job_tiles - 1) / job_tiles);
    run_jobs(executor_, jobs, paint_tiles, &work);
}

void Renderer::stats(abi::RenderStats* out) const {
    out->draws = items_painted_;
    out->state_changes = 0;
    out->texture_bytes =
        textures_.bytes() + stamps_.bytes() + (with_3d && scene_painter_ ? scene_painter_->texture_bytes() : 0);
}

} // namespace pipit::soft
