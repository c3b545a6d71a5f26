#pragma once

// Scenes of sprites, described apart from whatever draws them.

#include <pipit/canvas.hpp>

#include "benchmark.hpp"

namespace pipit::bench {

inline constexpr int32_t screen_width = 1280;
inline constexpr int32_t screen_height = 720;
inline constexpr Color background = rgb(0x203040);
/// Enough different frames that no branch predictor learns them.
inline constexpr uint32_t scene_frames = 16;

struct Instance {
    uint32_t image; ///< An index into the scene's images.
    Vec2 center;
    float angle = 0;
    float scale = 1;
    Color tint = colors::white;

    [[nodiscard]] bool plain() const { return angle == 0 && scale == 1; }
};

struct SpriteScene {
    std::vector<Picture> images;
    std::vector<std::vector<Instance>> frames;
    Filter filter = Filter::nearest;
    Blend blend = Blend::normal;
    bool covers_screen = false; ///< A peer need not clear it.

    [[nodiscard]] const std::vector<Instance>& frame(uint32_t number) const { return frames[number % frames.size()]; }
    [[nodiscard]] Vec2 size_of(const Instance& instance) const {
        const Picture& image = images[instance.image];
        return {static_cast<float>(image.width), static_cast<float>(image.height)};
    }
    /// From an instance's texels to the screen.
    [[nodiscard]] Transform placement(const Instance& instance) const {
        return Transform::translation(instance.center) * Transform::rotation(instance.angle) *
               Transform::scaling({instance.scale, instance.scale}) * Transform::translation(size_of(instance) / -2);
    }
};

/// A round character in one of 8 colours: 35% transparent, 55% opaque and 10% soft edge.
[[nodiscard]] Picture round_character(int32_t side, uint32_t color);

/// Round characters at whole pixels, all on the screen.
[[nodiscard]] SpriteScene crowd_scene(uint32_t count, int32_t side, uint32_t colors = 8);
/// Round characters of 64x64, turned and scaled by 0.5 to 2.
[[nodiscard]] SpriteScene spin_scene(uint32_t count, Filter filter);
/// Round characters of 32x32, upright and bilinear, at 2.7 times their size: a 2D game on a dense screen.
[[nodiscard]] SpriteScene zoom_scene(uint32_t count);
/// Additive, tinted glows of 16x16.
[[nodiscard]] SpriteScene particle_scene(uint32_t count);
/// Real art, half of it turned and scaled, and some of it off the edge. It has no images if the files are absent.
[[nodiscard]] SpriteScene real_art_scene(uint32_t count);

/// Three scrolling layers of 16x16 tiles at twice their size. The bottom one is opaque, and the others 30% filled.
struct TileScene {
    static constexpr int32_t tile_side = 16;
    static constexpr int32_t zoom = 2;
    static constexpr int32_t columns = 128;

    Picture sheet;
    std::vector<Tile> layers[3];

    TileScene();
    /// A layer's corner on the screen, at whole pixels.
    [[nodiscard]] static Vec2 corner(uint32_t frame, uint32_t layer);
    /// The same pictures for a peer, with the visible tiles already chosen, and perhaps already enlarged.
    [[nodiscard]] SpriteScene as_sprites(bool enlarged) const;
};

} // namespace pipit::bench
