#include <SDL.h>

#include "soft/peers.hpp"

namespace pipit::bench {
namespace {

using SurfacePointer = std::unique_ptr<SDL_Surface, decltype([](SDL_Surface* surface) { SDL_FreeSurface(surface); })>;
using RendererPointer =
    std::unique_ptr<SDL_Renderer, decltype([](SDL_Renderer* renderer) { SDL_DestroyRenderer(renderer); })>;

SurfacePointer wrap(Pixel* pixels, int32_t width, int32_t height, SDL_PixelFormatEnum format) {
    return SurfacePointer(SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, width * 4, format));
}

/// SDL blends straight alpha.
Picture straight(Picture picture) {
    for (Pixel& pixel : picture.pixels) {
        const uint32_t alpha = pixel >> 24;
        const auto channel = [&](int shift) { return (pixel >> shift & 0xff) * 255 / max(alpha, 1u) << shift; };
        pixel = channel(0) | channel(8) | channel(16) | alpha << 24;
    }
    return picture;
}

/// Plain sprites are run-length encoded blits, and the rest go through SDL's software renderer.
class SdlPeer : public Contender {
public:
    explicit SdlPeer(SharedScene scene)
        : Contender("SDL2"),
          scene_(std::move(scene)),
          screen_(wrap(memory_.pixels(), screen_width, screen_height, SDL_PIXELFORMAT_XRGB8888)),
          renderer_(SDL_CreateSoftwareRenderer(screen_.get())) {
        if (!renderer_) throw std::runtime_error(SDL_GetError());
        sources_.reserve(scene_->images.size());
        for (const Picture& image : scene_->images) {
            Source& source = sources_.emplace_back(straight(swapped(image)));
            source.surface = wrap(source.texels.pixels.data(), image.width, image.height,
                                  opaque(image) ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888);
            source.texture = SDL_CreateTextureFromSurface(renderer_.get(), source.surface.get());
            const bool smooth = scene_->filter == Filter::bilinear;
            SDL_SetTextureScaleMode(source.texture, smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
            if (scene_->blend == Blend::add) {
                SDL_SetSurfaceBlendMode(source.surface.get(), SDL_BLENDMODE_ADD);
            } else if (!opaque(image)) {
                SDL_SetSurfaceRLE(source.surface.get(), 1);
            }
        }
    }

    void run(uint32_t frame) override {
        if (!scene_->covers_screen) {
            SDL_FillRect(screen_.get(), nullptr, SDL_MapRGB(screen_->format, background.r, background.g, background.b));
        }
        for (const Instance& instance : scene_->frame(frame)) {
            const Source& source = sources_[instance.image];
            const Rect area = Rect::around(instance.center, scene_->size_of(instance) * instance.scale);
            SDL_Rect to{round_to_int(area.x), round_to_int(area.y), round_to_int(area.width),
                        round_to_int(area.height)};
            if (instance.plain()) {
                const Color tint = instance.tint;
                if (tint != colors::white) SDL_SetSurfaceColorMod(source.surface.get(), tint.r, tint.g, tint.b);
                SDL_BlitSurface(source.surface.get(), nullptr, screen_.get(), &to);
            } else {
                SDL_RenderCopyEx(renderer_.get(), source.texture, nullptr, &to, instance.angle * 180 / pi, nullptr,
                                 SDL_FLIP_NONE);
                SDL_RenderFlush(renderer_.get());
            }
        }
    }

    std::optional<Picture> picture() override { return memory_.picture(); }

private:
    struct Source {
        Picture texels;
        SurfacePointer surface;
        SDL_Texture* texture = nullptr; ///< The renderer owns it.
    };

    SharedScene scene_;
    ScreenMemory memory_;
    SurfacePointer screen_;
    RendererPointer renderer_;
    std::vector<Source> sources_;
};

} // namespace

std::unique_ptr<Contender> sdl_surface_peer(const SharedScene& scene) { return std::make_unique<SdlPeer>(scene); }

} // namespace pipit::bench
