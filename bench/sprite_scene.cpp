#include "sprite_scene.hpp"

#include <set>

#include <pipit/base/random.hpp>

#include "formats/png.hpp"
#include "support/files.hpp"
#include "support/test_data.hpp"

namespace pipit::bench {
namespace {

constexpr Color palette[] = {rgb(0xe6553a), rgb(0xf2a33c), rgb(0xe8d44d), rgb(0x6cc551),
                             rgb(0x3fb8af), rgb(0x4a90e2), rgb(0x9b6bdf), rgb(0xe573b5)};

/// `shade(point)` gives the colour at a point from -0.5 to 0.5 each way.
template <class Shade>
Picture shaded(int32_t side, Shade shade) {
    Picture picture(side, side);
    for (int32_t y = 0; y < side; ++y) {
        for (int32_t x = 0; x < side; ++x) {
            const Vec2 center{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f};
            picture.at(x, y) = premultiplied(shade(center / static_cast<float>(side) - Vec2{0.5f, 0.5f}));
        }
    }
    return picture;
}

/// Fills the frames with `count` results of `place(random, index)`.
template <class Place>
void scatter(SpriteScene& scene, uint32_t count, Place place) {
    Random random(count);
    scene.frames.resize(scene_frames);
    for (std::vector<Instance>& frame : scene.frames) {
        for (uint32_t i = 0; i < count; ++i) frame.push_back(place(random, i));
    }
}

SpriteScene with_characters(int32_t side, uint32_t colors = 8) {
    SpriteScene scene;
    for (uint32_t color = 0; color < colors; ++color) scene.images.push_back(round_character(side, color));
    return scene;
}

Vec2 whole_point(Random& random, int32_t margin) {
    return {static_cast<float>(random.integer(margin, screen_width - margin)),
            static_cast<float>(random.integer(margin, screen_height - margin))};
}

Vec2 any_point(Random& random, float margin) {
    return {random.real(margin, screen_width - margin), random.real(margin, screen_height - margin)};
}

Picture load_png(const std::filesystem::path& path) {
    const Result<formats::DecodedImage> image = formats::decode_png(tools::read_file(path));
    if (!image) throw std::runtime_error(path.string() + ": " + image.error().message);
    Picture picture(image->width, image->height);
    std::transform(&image->colors[0], &image->colors[picture.pixels.size()], picture.pixels.begin(), premultiplied);
    return picture;
}

} // namespace

Picture round_character(int32_t side, uint32_t color) {
    const float outer = sqrt(0.65f / pi);
    const float inner = sqrt(0.55f / pi);
    return shaded(side, [&](Vec2 point) {
        const bool eye = distance({abs(point.x), point.y}, {0.14f, -0.08f}) < 0.07f;
        const Color skin = lerp(palette[color % 8], colors::black, 0.2f + point.y / 2);
        return (eye ? colors::white : skin).faded((outer - length(point)) / (outer - inner));
    });
}

SpriteScene crowd_scene(uint32_t count, int32_t side, uint32_t colors) {
    SpriteScene scene = with_characters(side, colors);
    scatter(scene, count,
            [&](Random& random, uint32_t i) { return Instance{i % colors, whole_point(random, side / 2)}; });
    return scene;
}

SpriteScene spin_scene(uint32_t count, Filter filter) {
    SpriteScene scene = with_characters(64);
    scene.filter = filter;
    scatter(scene, count, [](Random& random, uint32_t i) {
        const float scale = random.real(0.5f, 2);
        return Instance{i % 8, any_point(random, 32 * scale), random.real(0, tau), scale};
    });
    return scene;
}

SpriteScene zoom_scene(uint32_t count) {
    SpriteScene scene = with_characters(32);
    scene.filter = Filter::bilinear;
    scatter(scene, count, [](Random& random, uint32_t i) { return Instance{i % 8, any_point(random, 0), 0, 2.7f}; });
    return scene;
}

SpriteScene particle_scene(uint32_t count) {
    SpriteScene scene{.blend = Blend::add};
    scene.images.push_back(shaded(16, [](Vec2 point) { return colors::white.faded(1 - 2 * length(point)); }));
    scatter(scene, count, [](Random& random, uint32_t i) {
        return Instance{.center = whole_point(random, 8), .tint = lerp(palette[i % 8], colors::black, random.unit())};
    });
    return scene;
}

SpriteScene real_art_scene(uint32_t count) {
    SpriteScene scene{.filter = Filter::bilinear};
    std::error_code absent;
    const std::filesystem::directory_iterator folder(test::data_folder("sprites"), absent);
    for (const auto& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
        if (path.extension() == ".png") scene.images.push_back(load_png(path));
    }
    if (scene.images.empty()) return scene;
    scatter(scene, count, [&](Random& random, uint32_t i) {
        const auto image = static_cast<uint32_t>(random.integer(0, static_cast<int32_t>(scene.images.size()) - 1));
        if (i % 2 == 1) return Instance{image, any_point(random, -16), random.real(0, tau), random.real(0.5f, 2)};
        const Vec2 half = scene.size_of({image}) / 2;
        return Instance{image, whole_point(random, -16) + half - Vec2{floor(half.x), floor(half.y)}};
    });
    return scene;
}

TileScene::TileScene() : sheet(8 * tile_side, 2 * tile_side) {
    // The top row of the sheet is ground, and the bottom row is things that stand on it.
    for (int32_t i = 0; i < 16; ++i) {
        const Picture tile = i >= 8 ? round_character(tile_side, i) : shaded(tile_side, [i](Vec2 point) {
            return lerp(palette[i], colors::black, 0.5f + point.x * point.y);
        });
        for (int32_t y = 0; y < tile_side; ++y) {
            std::copy_n(&tile.pixels[y * tile_side], tile_side, &sheet.at(i % 8 * tile_side, i / 8 * tile_side + y));
        }
    }
    Random random(3);
    for (uint32_t layer = 0; layer < 3; ++layer) {
        layers[layer].resize(columns * columns);
        for (Tile& tile : layers[layer]) {
            if (layer == 0 || random.chance(0.3f)) tile = random.integer(1, 8) + (layer == 0 ? 0 : 8);
        }
    }
}

Vec2 TileScene::corner(uint32_t frame, uint32_t layer) {
    return Vec2{-37, -13} * static_cast<float>((frame % scene_frames + 1) * (layer + 1));
}

SpriteScene TileScene::as_sprites(bool enlarged) const {
    constexpr int32_t side = tile_side * zoom;
    SpriteScene scene{.covers_screen = true};
    for (int32_t i = 0; i < 16; ++i) {
        const int32_t repeat = enlarged ? zoom : 1;
        Picture& tile = scene.images.emplace_back(tile_side * repeat, tile_side * repeat);
        for (int32_t y = 0; y < tile.height; ++y) {
            for (int32_t x = 0; x < tile.width; ++x) {
                tile.at(x, y) = sheet.at(i % 8 * tile_side + x / repeat, i / 8 * tile_side + y / repeat);
            }
        }
    }
    scene.frames.resize(scene_frames);
    for (uint32_t frame = 0; frame < scene_frames; ++frame) {
        for (uint32_t layer = 0; layer < 3; ++layer) {
            for (int32_t i = 0; i < columns * columns; ++i) {
                const int32_t row = i / columns;
                const Vec2 cell{static_cast<float>(i % columns) + 0.5f, static_cast<float>(row) + 0.5f};
                const Vec2 center = corner(frame, layer) + cell * side;
                const uint32_t number = layers[layer][i].number;
                if (number != 0 && Rect::around(center, {side, side}).overlaps({0, 0, screen_width, screen_height})) {
                    scene.frames[frame].push_back({number - 1, center, 0, enlarged ? 1.0f : zoom});
                }
            }
        }
    }
    return scene;
}

} // namespace pipit::bench
