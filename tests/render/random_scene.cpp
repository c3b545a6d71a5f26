#include "render/random_scene.hpp"

#include <limits>

#include <pipit/base/random.hpp>

// Random numbers are drawn in separate statements or inside braces, where the order is defined.

namespace pipit::test {
namespace {

Color random_color(Random& random, float opaque_chance) {
    const Color color = rgba(random.bits());
    return random.chance(opaque_chance) ? Color{color.r, color.g, color.b} : color;
}

enum class Shape : uint8_t { opaque, disc, ring, speckled, noise, halves };

Picture random_picture(Random& random, int32_t width, int32_t height, Shape shape) {
    Picture picture(width, height);
    const Vec2 half = Vec2{static_cast<float>(width), static_cast<float>(height)} / 2;
    for (int32_t y = 0; y < height; ++y) {
        for (int32_t x = 0; x < width; ++x) {
            const float away = length((Vec2{static_cast<float>(x), static_cast<float>(y)} - half) / half);
            const float opacities[] = {1,
                                       (0.9f - away) * 12,
                                       (0.3f - abs(away - 0.7f)) * 30,
                                       random.chance(0.002f) == (x < width / 2) ? 1.0f : 0.0f,
                                       random.unit(),
                                       x + y < (width + height) / 2 ? 1.0f : 0.0f};
            picture.at(x, y) = premultiplied(random_color(random, 1).faded(opacities[static_cast<int>(shape)]));
        }
    }
    return picture;
}

class SceneMaker {
public:
    SceneMaker(uint64_t seed, const MemoryAssets& assets, bool hostile) : random_(seed), hostile_(hostile) {
        for (const auto& [id, image] : assets.images) {
            const Vec2 texels{static_cast<float>(image.info.width), static_cast<float>(image.info.height)};
            images_.push_back({id, texels / image.info.density});
        }
    }

    RandomScene make() {
        // A scene that is mostly one kind of thing reaches that thing's own fast paths.
        plain_ = random_.chance(0.35f);
        if (random_.chance(0.3f)) add_texture(false);
        if (random_.chance(0.3f)) add_texture(true);
        const int32_t width = random_.integer(1, 200);
        const int32_t height = random_.integer(1, 200);
        const PixelRect whole{0, 0, width, height};
        const PixelRect view = random_.chance(0.2f) ? part_of(whole) : whole;
        fill_pass(abi::Pass::screen, view, random_.integer(0, plain_ ? 150 : 50));
        return {width, height, std::move(frame_)};
    }

private:
    struct Source {
        uint32_t image;
        Vec2 size;
    };

    float number(float low, float high) {
        using Limits = std::numeric_limits<float>;
        static constexpr float odd[] = {
            Limits::quiet_NaN(), Limits::infinity(), Limits::max(), 1e20f, 3e9f, 7e6f, 4e4f, 900, 0, 1e-3f, 1e-9f};
        if (hostile_ && random_.chance(0.04f)) {
            const float value = odd[random_.integer(0, std::size(odd) - 1)];
            return random_.chance(0.5f) ? value : -value;
        }
        const float value = random_.real(low, high);
        // Whole and half numbers put edges exactly on pixels' borders and centres.
        return random_.chance(0.5f) ? floor(value * 2) / 2 : value;
    }
    Vec2 point() { return {number(-30, extent_.x + 30), number(-30, extent_.y + 30)}; }
    float angle() {
        return random_.chance(0.2f) ? static_cast<float>(random_.integer(-4, 4)) * (pi / 2) : number(-7, 7);
    }

    PixelRect part_of(const PixelRect& whole) {
        const int32_t left = random_.integer(whole.left, (whole.left + whole.right) / 2);
        const int32_t top = random_.integer(whole.top, (whole.top + whole.bottom) / 2);
        return {left, top, random_.integer(left, whole.right), random_.integer(top, whole.bottom)};
    }

    abi::Paint paint() {
        const auto kind = static_cast<abi::PaintKind>(max(random_.integer(-2, 2), 0));
        return {kind, random_color(random_, 0.6f), random_color(random_, 0.6f), point(), point()};
    }

    void add_texture(bool drawn) {
        const auto index = static_cast<uint32_t>(frame_.textures.size());
        abi::FrameTexture texture{index,
                                  uint64_t{random_.bits()},
                                  random_.integer(1, 130),
                                  random_.integer(1, 90),
                                  random_.chance(0.5f) ? 1 : 1.5f,
                                  abi::FrameTexture::no_pixels};
        if (drawn) {
            fill_pass(index, {0, 0, texture.width, texture.height}, 8);
        } else {
            const Shape shape = random_.chance(0.5f) ? Shape::opaque : Shape::disc;
            frame_.pixels = random_picture(random_, texture.width, texture.height, shape).pixels;
            texture.first_pixel = 0;
        }
        frame_.textures.push_back(texture);
        const Vec2 size = Vec2{static_cast<float>(texture.width), static_cast<float>(texture.height)} / texture.density;
        images_.insert(images_.end(), 3, {abi::frame_texture_bit | index, size});
    }

    void fill_pass(uint32_t texture, const PixelRect& view, int32_t records) {
        extent_ = {static_cast<float>(view.right), static_cast<float>(view.bottom)};
        frame_.begin_pass(texture, random_color(random_, 0.5f), view);
        for (int32_t i = 0; i < records; ++i) {
            if (random_.chance(0.2f)) change_settings(view);
            switch (random_.integer(0, plain_ ? 40 : 7)) {
                case 0:
                case 1: add_box(); break;
                case 2: add_polygon(); break;
                case 3: add_glyph(); break;
                default: add_sprite();
            }
        }
    }

    void change_settings(const PixelRect& view) {
        abi::Batch& settings = frame_.settings;
        settings.clip = random_.chance(0.25f) ? part_of(view) : view;
        settings.blend = static_cast<Blend>(max(random_.integer(-3, 2), 0));
        settings.filter = static_cast<Filter>(random_.integer(0, 1));
        settings.transform = {};
        if (plain_) return;
        if (random_.chance(0.4f)) {
            const float zoom = number(0.5f, 3);
            settings.transform = {{zoom, 0}, {0, zoom}, {number(-40, 40), number(-40, 40)}};
        }
        if (random_.chance(0.2f)) settings.transform = settings.transform * Transform::rotation(angle() / 8);
    }

    void add_sprite() {
        const Source source = images_[random_.integer(0, static_cast<int32_t>(images_.size()) - 1)];
        abi::Sprite sprite{point(), {1, 1}, 0, colors::white, source.image, 0};
        if (random_.chance(0.3f)) sprite.tint = random_color(random_, 0.5f);
        Rect part;
        if (random_.chance(0.3f)) {
            part = {number(-2, source.size.x / 2), number(-2, source.size.y / 2), number(1, source.size.x),
                    number(1, source.size.y)};
        }
        if (plain_ || random_.chance(0.15f)) {
            sprite.at = {floor(sprite.at.x), floor(sprite.at.y)};
            sprite.scale *= static_cast<float>(max(random_.integer(-6, 4), 1));
            sprite.cut_and_flip = frame_.cut(part, {0, 0}, static_cast<Flip>(max(random_.integer(-20, 7), 0)));
            return frame_.add(sprite);
        }
        const Vec2 pivot{number(0, 1.2f), number(0, 1.2f)};
        sprite.cut_and_flip = frame_.cut(part, pivot, static_cast<Flip>(max(random_.integer(-7, 7), 0)));
        if (random_.chance(0.8f)) sprite.scale = Vec2{1, 1} * number(0.1f, 4);
        if (random_.chance(0.2f)) sprite.scale = {number(-6, 6), number(-2, 2)};
        if (random_.chance(0.4f)) sprite.angle = angle();
        frame_.add(sprite);
    }

    void add_box() {
        const float size = random_.chance(0.2f) ? 2 : 70;
        frame_.add(abi::Box{point(),
                            direction(random_.chance(0.5f) ? 0 : angle()),
                            {number(0, size), number(0, 70)},
                            random_.chance(0.5f) ? 0 : number(0, 50),
                            random_.chance(0.7f) ? 0 : number(0, 25),
                            paint()});
    }

    void add_polygon() {
        std::vector<Vec2> loop(random_.integer(3, 9));
        const Vec2 center = point();
        const float size = random_.chance(0.5f) ? 20 : 150;
        for (Vec2& corner : loop) corner = center + Vec2{number(-size, size), number(-size, size)};
        frame_.add(loop, paint());
    }

    void add_glyph() {
        frame_.add(abi::Glyph{point(), 0, static_cast<uint32_t>(random_.integer(0, 8)),
                              random_.chance(0.8f) ? number(4, 40) : number(100, 200), random_color(random_, 0.7f)});
    }

    Random random_;
    bool hostile_;
    bool plain_ = false;
    Vec2 extent_;
    std::vector<Source> images_;
    Frame frame_;
};

} // namespace

void add_random_assets(MemoryAssets& assets) {
    Random random(1);
    constexpr int32_t sizes[][2] = {{1, 1}, {7, 3}, {16, 16}, {33, 47}, {64, 64}, {128, 70}, {21, 150}};
    for (const auto& [width, height] : sizes) {
        for (int shape = 0; shape <= static_cast<int>(Shape::halves); ++shape) {
            Picture picture = random_picture(random, width, height, static_cast<Shape>(shape));
            assets.add(std::move(picture), random.chance(0.1f) ? 2 : 1);
        }
    }

    formats::Font& font = assets.font;
    for (uint32_t glyph = 0; glyph <= 8; ++glyph) {
        font.begin_glyph(glyph, 600);
        for (uint32_t i = 0; i < glyph % 8 * 3; ++i) {
            using Point = abi::OutlinePoint;
            constexpr Point::Kind kinds[] = {Point::move,  Point::line,    Point::control,
                                             Point::curve, Point::control, Point::curve};
            font.points.push_back({static_cast<int16_t>(random.integer(-100, 900)),
                                   static_cast<int16_t>(random.integer(-200, 900)), kinds[i % 6]});
        }
    }
}

RandomScene random_scene(uint64_t seed, const MemoryAssets& assets, bool hostile) {
    return SceneMaker(seed, assets, hostile).make();
}

} // namespace pipit::test
