#include <GLES3/gl3.h>
#include <SDL.h>

#include <SFML/Graphics.hpp>

#include "gles/contenders.hpp"

namespace pipit::bench {
namespace {

class SfmlPeer : public Contender {
public:
    SfmlPeer(SharedScene scene, Until until)
        : Contender("SFML"), scene_(std::move(scene)), until_(until), window_({screen_width, screen_height}, "SFML") {
        const Picture atlas = atlas_of(*scene_);
        if (!texture_.create(atlas.width, atlas.height)) throw std::runtime_error("SFML cannot make a texture");
        texture_.update(reinterpret_cast<const sf::Uint8*>(atlas.pixels.data()));
        vertices_.resize(4 * scene_->frame(0).size());
    }
    ~SfmlPeer() override { SfmlPeer::resume(); }

    void resume() override {
        window_.setActive(false); // SFML does not know that SDL has changed it.
        window_.setActive(true);
    }

    void run(uint32_t frame) override {
        const Vec2 size = scene_->size_of({0});
        sf::Vertex* vertex = vertices_.data();
        for (const Instance& one : scene_->frame(frame)) {
            const Vec2 corner = one.center - size / 2;
            const float left = static_cast<float>(one.image) * size.x;
            // The colours stay white, so they are not written again.
            for (const Vec2 offset : {Vec2{}, {size.x, 0}, size, {0, size.y}}) {
                vertex->position = {corner.x + offset.x, corner.y + offset.y};
                vertex++->texCoords = {left + offset.x, offset.y};
            }
        }
        window_.clear({background.r, background.g, background.b});
        const sf::BlendMode premultiplied(sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha);
        window_.draw(vertices_.data(), vertices_.size(), sf::Quads, {premultiplied, {}, &texture_, nullptr});
        end_frame(until_);
    }

    std::optional<Picture> picture() override { return read_window(); }

private:
    SharedScene scene_;
    Until until_;
    sf::RenderWindow window_;
    sf::Texture texture_;
    std::vector<sf::Vertex> vertices_;
};

class SdlRendererPeer : public Contender {
public:
    SdlRendererPeer(SharedScene scene, Until until) : Contender("SDL2"), scene_(std::move(scene)), until_(until) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengles2");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_GL_ResetAttributes();
        window_ = SDL_CreateWindow("SDL2", 0, 0, screen_width, screen_height, 0);
        renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_ACCELERATED);
        const Picture atlas = atlas_of(*scene_);
        texture_ =
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ABGR8888, SDL_TEXTUREACCESS_STATIC, atlas.width, atlas.height);
        const SDL_BlendMode premultiplied = SDL_ComposeCustomBlendMode(
            SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
            SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
        if (SDL_UpdateTexture(texture_, nullptr, atlas.pixels.data(), atlas.width * 4) != 0 ||
            SDL_SetTextureBlendMode(texture_, premultiplied) != 0) {
            throw std::runtime_error(SDL_GetError());
        }
    }
    ~SdlRendererPeer() override {
        SdlRendererPeer::resume();
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
    }

    void resume() override { SDL_GL_MakeCurrent(nullptr, nullptr); }

    void run(uint32_t frame) override {
        SDL_SetRenderDrawColor(renderer_, background.r, background.g, background.b, 255);
        SDL_RenderClear(renderer_);
        const Vec2 size = scene_->size_of({0});
        const Picture& image = scene_->images[0];
        for (const Instance& one : scene_->frame(frame)) {
            const SDL_Rect from{static_cast<int>(one.image) * image.width, 0, image.width, image.height};
            const SDL_FRect to{one.center.x - size.x / 2, one.center.y - size.y / 2, size.x, size.y};
            SDL_RenderCopyF(renderer_, texture_, &from, &to);
        }
        SDL_RenderFlush(renderer_);
        end_frame(until_);
    }

    std::optional<Picture> picture() override { return read_window(); }

private:
    SharedScene scene_;
    Until until_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* texture_ = nullptr;
};

} // namespace

std::unique_ptr<Contender> sfml_peer(const SharedScene& scene, Until until) {
    return std::make_unique<SfmlPeer>(scene, until);
}

std::unique_ptr<Contender> sdl_renderer_peer(const SharedScene& scene, Until until) {
    return std::make_unique<SdlRendererPeer>(scene, until);
}

void end_frame(Until until) { until == Until::finished ? glFinish() : glFlush(); }

Picture read_window() {
    Picture picture(screen_width, screen_height);
    for (int32_t y = 0; y < screen_height; ++y) {
        glReadPixels(0, screen_height - 1 - y, screen_width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &picture.at(0, y));
    }
    return picture;
}

bool on_llvmpipe() {
    return std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("llvmpipe");
}

Picture atlas_of(const SpriteScene& scene) {
    const Picture& first = scene.images[0];
    Picture atlas(first.width * static_cast<int32_t>(scene.images.size()), first.height);
    for (int32_t y = 0; y < atlas.height; ++y) {
        for (int32_t x = 0; x < atlas.width; ++x) atlas.at(x, y) = scene.images[x / first.width].at(x % first.width, y);
    }
    return atlas;
}

} // namespace pipit::bench
