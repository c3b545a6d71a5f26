#include "render/gles/renderer.hpp"

#include "formats/framebuffer.hpp"
#include "render/gles/shaders.hpp"

namespace pipit::gles {
namespace {

Vec2 to_vec(int32_t x, int32_t y) { return {static_cast<float>(x), static_cast<float>(y)}; }

} // namespace

Renderer::Renderer(abi::Ref<abi::GlApi> context, abi::Ref<abi::AssetsApi> assets, Log log,
                   const abi::RenderOptions& options)
    : context_(context),
      assets_(assets),
      log_(log),
      options_(options),
      textures_(device_, assets, log, options.texture_budget),
      planner_(textures_, assets, options.opaque_pass) {}

bool Renderer::start() {
    if (const char* missing = device_.load(context_)) {
        log_.warning("the gles renderer cannot start: the driver lacks %s", missing);
        return false;
    }
    if (options_.hardware_only && !device_.hardware) {
        log_.info("the gles renderer is not used: its driver, %s, draws with the CPU", device_.driver);
        return false;
    }
    for (int i = 0; i < static_cast<int>(Shading::tiled); ++i) {
        programs_[i] = make_program(device_, static_cast<Shading>(i), log_);
        if (programs_[i] == 0) return false;
    }
    stream_.start();
    device_.Enable(gl::blend);
    device_.Enable(gl::scissor_test);
    device_.Disable(gl::dither);
    return true;
}

void Renderer::prepare(uint32_t image) {
    context_.call(&abi::GlApi::make_current);
    textures_.prepare(image);
}

void Renderer::render(const abi::DrawList* list, const abi::Framebuffer* target) {
    if (target->width <= 0 || target->height <= 0) return;
    context_.call(&abi::GlApi::make_current);
    device_.state_changes = draw_count_ = 0;

    const Vec2 full = to_vec(target->width, target->height);
    const float scale = clamp(options_.scale, 0.0f, 1.0f);
    const int32_t width = max(round_to_int(full.x * scale), 1);
    const int32_t height = max(round_to_int(full.y * scale), 1);
    const bool scaled = width != target->width || height != target->height;
    const bool window = !scaled && !target->pixels;

    textures_.begin_frame(*list);
    // One factor for both axes keeps circles round and text in bitmaps.
    const float zoom = max(static_cast<float>(width) / full.x, static_cast<float>(height) / full.y);
    if (send(planner_.plan(*list, width, height, zoom), window)) {
        if (with_3d && list->scenes_if_any().list && !std::exchange(met_scenes_, true))
            scenes_.reset(pipit_new_gles_painter({context_, assets_, log_, device_, stream_, textures_}));
        if (with_3d && scenes_) scenes_->begin_frame(*list, planner_.passes, zoom, window);
        uint32_t first = 0;
        for (const PlannedPass& pass : planner_.passes) {
            const auto draws = std::span(planner_.draws).subspan(first, pass.end_draw - first);
            for (int32_t layer = 0; layer < pass.tile_count(); ++layer)
                draw_pass(pass, layer, draws, window && !pass.target);
            first = pass.end_draw;
        }
        if (scaled) enlarge(*target);
        stream_.end_frame();
        if (target->pixels) read_back(*target);
    }
    textures_.end_frame();
}

bool Renderer::send(uint32_t quad_count, bool window) {
    Quad* quads = stream_.begin_frame(quad_count);
    if (!quads) return false;
    planner_.write(quads);
    for (PlannedPass& pass : planner_.passes) {
        for (int32_t layer = 0; layer < pass.tile_count(); ++layer) {
            const PixelRect tile = pass.tile(layer);
            const uint32_t offset = stream_.add_uniforms(PassUniforms{
                to_vec(tile.left, tile.top), to_vec(tile.width(), tile.height()), window && !pass.target ? -1.0f : 1.0f,
                depth_levels / max(static_cast<float>(quad_count), depth_levels)});
            if (layer == 0) pass.uniforms = offset;
        }
    }
    for (Draw& draw : planner_.draws) {
        DrawUniforms block{{}, static_cast<float>(draw.first), draw.shading == Shading::depth ? 1.0f : 0.0f};
        if (draw.texture) {
            block.texel_size = Vec2{1, 1} / to_vec(draw.texture->width(), draw.texture->height());
            block.columns = draw.texture->columns();
        }
        draw.uniforms = stream_.add_uniforms(block);
    }
    if (stream_.send(planner_.table())) return true;
    if (!std::exchange(warned_of_table_, true)) {
        log_.error("a frame has more shapes, glyphs and different cuts than this GPU can index, and is left empty");
    }
    planner_.draws.clear();
    for (PlannedPass& pass : planner_.passes) pass.end_draw = 0;
    return true;
}

Name Renderer::program_for(const Draw& draw) {
    Shading shading = draw.shading == Shading::either ? Shading::nearest : draw.shading;
    if (draw.texture && draw.texture->columns() > 0) shading = Shading::tiled;
    Name& program = programs_[static_cast<int>(shading)];
    if (program == 0) program = make_program(device_, shading, log_); // Few games need the tiled one.
    return program;
}

void Renderer::draw_pass(const PlannedPass& pass, int32_t layer, std::span<const Draw> draws, bool window) {
    if (pass.target) {
        pass.target->use_as_target(layer);
    } else if (window) {
        device_.use_framebuffer(0);
    } else {
        use_offscreen(pass.width, pass.height);
    }
    const PixelRect tile = pass.tile(layer);
    const auto rows = [&](const PixelRect& rect) { return pass.rows(rect, layer, window); };
    const auto invalidate_depth = [&] {
        const Enum depth = window ? gl::window_depth : gl::depth_attachment;
        if (!pass.target && device_.InvalidateFramebuffer) device_.InvalidateFramebuffer(gl::framebuffer, 1, &depth);
    };

    // Clearing or invalidating all of each attachment tells a tiled GPU not to load it.
    const PixelRect whole{0, 0, pass.width, pass.height};
    device_.use_viewport(tile.width(), tile.height());
    device_.use_depth(DepthUse::none);
    if (!pass.occluded) invalidate_depth();
    clear(rows(whole), pass.view == whole ? pass.inside : pass.outside,
          gl::color_buffer_bit | (pass.occluded ? gl::depth_buffer_bit : 0));
    if (pass.view != whole && !pass.view.empty()) clear(rows(pass.view), pass.inside, gl::color_buffer_bit);
    if (with_3d && scenes_) draw_count_ += scenes_->paint(pass, layer);

    stream_.use_uniforms(pass_binding, pass.uniforms + layer * stream_.block_step());
    for (const Draw& draw : draws) {
        if (with_textures && draw.texture && draw.texture->adopted()) {
            textures_.loaded->use_in_2d(*draw.texture, draw.shading);
        } else {
            device_.use_program(program_for(draw));
            // A draw that reads nothing must still not have its own target bound.
            device_.use_texture((draw.texture ? *draw.texture : textures_.atlas()).name());
        }
        if (pass.occluded) device_.use_depth(draw.shading == Shading::depth ? DepthUse::write : DepthUse::test);
        device_.use_blend(draw.multiply);
        device_.use_scissor(rows(draw.clip));
        stream_.use_uniforms(draw_binding, draw.uniforms);
        stream_.draw(draw.first, draw.count);
        ++draw_count_;
    }
    invalidate_depth(); // Nor to store it.
}

void Renderer::clear(const PixelRect& rows, Pixel color, Enum buffers) {
    const auto channel = [color](int index) { return static_cast<float>(color >> 8 * index & 0xff) / 255; };
    device_.use_scissor(rows);
    device_.ClearColor(channel(0), channel(1), channel(2), channel(3));
    device_.Clear(buffers);
}

void Renderer::use_offscreen(int32_t width, int32_t height) {
    const bool resized = offscreen_.resize(device_, width, height);
    offscreen_.use_as_target();
    if (!resized) return;
    if (offscreen_depth_ == 0) offscreen_depth_ = Gl::make(device_.GenRenderbuffers);
    device_.BindRenderbuffer(gl::renderbuffer, offscreen_depth_);
    device_.RenderbufferStorage(gl::renderbuffer, gl::depth24, width, height);
    device_.FramebufferRenderbuffer(gl::framebuffer, gl::depth_attachment, gl::renderbuffer, offscreen_depth_);
}

void Renderer::enlarge(const abi::Framebuffer& target) {
    const bool window = !target.pixels;
    if (window) {
        device_.use_framebuffer(0);
    } else {
        enlarged_.resize(device_, target.width, target.height);
        enlarged_.use_as_target();
    }
    device_.use_depth(DepthUse::none);
    clear({0, 0, target.width, target.height}, 0, gl::color_buffer_bit | gl::depth_buffer_bit);
    device_.BindFramebuffer(gl::read_framebuffer, offscreen_.framebuffer());
    device_.BlitFramebuffer(0, 0, offscreen_.width(), offscreen_.height(), 0, window ? target.height : 0, target.width,
                            window ? 0 : target.height, gl::color_buffer_bit, gl::linear);
    device_.BindFramebuffer(gl::read_framebuffer, window ? 0 : enlarged_.framebuffer());
}

void Renderer::read_back(const abi::Framebuffer& target) {
    picture_.reserve(size_t{1} * target.width * target.height);
    device_.ReadPixels(0, 0, target.width, target.height, gl::rgba, gl::unsigned_byte, picture_.data());
    formats::write_framebuffer(picture_.data(), target);
}

void Renderer::stats(abi::RenderStats* out) const {
    out->draws = draw_count_;
    out->state_changes = device_.state_changes;
    out->texture_bytes = textures_.bytes() + (textures_.loaded ? textures_.loaded->bytes() : 0);
}

} // namespace pipit::gles
