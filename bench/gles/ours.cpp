#include <pipit/recorder.hpp>

#include "gles/contenders.hpp"
#include "platform/sdl/gl_context.hpp"
#include "render/gles/renderer.hpp"

namespace pipit::bench {
namespace {

/// Pipit's whole path for a frame: recording through `Canvas`, then the GL renderer.
class GlesPipit : public Contender {
public:
    GlesPipit(std::string name, const MakeDrawer& make, Until until, const abi::RenderOptions& options)
        : Contender(std::move(name)), until_(until), draw_(make(assets_)), recorder_(&assets_) {
        static constexpr abi::GlApi api{.make_current = abi::thunk<&platform::GlContext::make_current>,
                                        .function = &platform::GlContext::function};
        if (SDL_InitSubSystem(SDL_INIT_VIDEO) == 0) {
            window_ = platform::GlContext::create_window("Pipit", screen_width, screen_height, 0);
        }
        if (const char* problem = window_ ? context_.open(window_) : SDL_GetError()) throw std::runtime_error(problem);
        renderer_.emplace(abi::Ref<abi::GlApi>{&api, &context_}, assets_.api(), Log(), options);
        if (!renderer_->start()) throw std::runtime_error("the gles renderer cannot start");
    }
    ~GlesPipit() override {
        resume();
        renderer_.reset();
        context_.close();
        SDL_DestroyWindow(window_);
    }

    void resume() override {
        SDL_GL_MakeCurrent(nullptr, nullptr); // SDL does not know that SFML has changed it.
        context_.make_current();
    }

    void run(uint32_t frame) override {
        Canvas& canvas = recorder_.begin({.frame = ++frames_, .view = {0, 0, screen_width, screen_height}});
        canvas.clear(background);
        draw_(canvas, frame);
        const abi::Framebuffer window{nullptr, screen_width, screen_height};
        renderer_->render(recorder_.finish(), &window);
        end_frame(until_);
    }

    std::optional<Picture> picture() override { return read_window(); }

private:
    Until until_;
    test::MemoryAssets assets_;
    Drawer draw_;
    Recorder recorder_;
    SDL_Window* window_ = nullptr;
    platform::GlContext context_;
    std::optional<gles::Renderer> renderer_;
    uint64_t frames_ = 0;
};

} // namespace

std::unique_ptr<Contender> gles_pipit(std::string name, const SharedScene& scene, Until until,
                                      const abi::RenderOptions& options) {
    const auto make = [&scene](test::MemoryAssets& assets) {
        std::vector<Image> all;
        for (const Picture& picture : scene->images) all.push_back({assets.add(picture)});
        return [scene, all](Canvas& canvas, uint32_t frame) {
            canvas.set_filter(scene->filter);
            const Image* images = all.data();
            for (const Instance& one : scene->frame(frame)) canvas.draw(images[one.image], {.at = one.center});
        };
    };
    return std::make_unique<GlesPipit>(std::move(name), make, until, options);
}

std::unique_ptr<Contender> gles_pipit(std::string name, const MakeDrawer& make, Until until) {
    return std::make_unique<GlesPipit>(std::move(name), make, until, abi::RenderOptions{});
}

} // namespace pipit::bench
