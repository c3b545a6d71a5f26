#include <pixman.h>

#include <unordered_map>

#include "soft/peers.hpp"

namespace pipit::bench {
namespace {

using ImagePointer =
    std::unique_ptr<pixman_image_t, decltype([](pixman_image_t* image) { pixman_image_unref(image); })>;

ImagePointer wrap(Picture& picture, pixman_format_code_t format) {
    return ImagePointer(
        pixman_image_create_bits(format, picture.width, picture.height, picture.pixels.data(), picture.width * 4));
}

pixman_color_t wide(Color color) {
    const auto channel = [](uint8_t value) { return static_cast<uint16_t>(value * 257); };
    return {channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

/// A colour through an 8-bit mask is pixman's fastest way to tint a white image.
ImagePointer alpha_mask(const Picture& picture) {
    ImagePointer mask(pixman_image_create_bits(PIXMAN_a8, picture.width, picture.height, nullptr, 0));
    auto* rows = reinterpret_cast<uint8_t*>(pixman_image_get_data(mask.get()));
    for (int32_t y = 0; y < picture.height; ++y, rows += pixman_image_get_stride(mask.get())) {
        for (int32_t x = 0; x < picture.width; ++x) rows[x] = picture.at(x, y) >> 24;
    }
    return mask;
}

class PixmanPeer : public Contender {
public:
    PixmanPeer(SharedScene scene, bool turned_565)
        : Contender("pixman"),
          scene_(std::move(scene)),
          turned_565_(turned_565),
          screen_(turned_565 ? pixman_image_create_bits(PIXMAN_r5g6b5, screen_height, screen_width, memory_.pixels(),
                                                        screen_height * 2)
                             : pixman_image_create_bits(PIXMAN_a8r8g8b8, screen_width, screen_height, memory_.pixels(),
                                                        screen_width * 4)) {
        sources_.reserve(scene_->images.size());
        for (const Picture& image : scene_->images) {
            Source& source = sources_.emplace_back(swapped(image));
            // Told that an image has no alpha, pixman copies it.
            const pixman_format_code_t format = opaque(image) ? PIXMAN_x8r8g8b8 : PIXMAN_a8r8g8b8;
            source.plain = scene_->blend == Blend::add ? alpha_mask(image) : wrap(source.texels, format);
            source.mapped = wrap(source.texels, format);
            const bool smooth = scene_->filter == Filter::bilinear;
            pixman_image_set_filter(source.mapped.get(), smooth ? PIXMAN_FILTER_BILINEAR : PIXMAN_FILTER_NEAREST,
                                    nullptr, 0);
        }
        if (scene_->blend != Blend::add) return;
        for (const std::vector<Instance>& frame : scene_->frames) {
            for (const Instance& instance : frame) {
                ImagePointer& color = tints_[premultiplied(instance.tint)];
                const pixman_color_t tint = wide(instance.tint);
                if (!color) color.reset(pixman_image_create_solid_fill(&tint));
            }
        }
    }

    void run(uint32_t frame) override {
        if (!scene_->covers_screen) {
            const pixman_color_t color = wide(background);
            const pixman_box32_t all{0, 0, pixman_image_get_width(screen_.get()),
                                     pixman_image_get_height(screen_.get())};
            pixman_image_fill_boxes(PIXMAN_OP_SRC, screen_.get(), &color, 1, &all);
        }
        for (const Instance& instance : scene_->frame(frame)) {
            instance.plain() ? draw_plain(instance) : draw_mapped(instance);
        }
    }

    std::optional<Picture> picture() override { return turned_565_ ? memory_.turned_565_picture() : memory_.picture(); }

private:
    struct Source {
        Picture texels;
        ImagePointer plain;
        ImagePointer mapped;
    };

    void draw_plain(const Instance& instance) {
        const Source& source = sources_[instance.image];
        const Vec2 corner = instance.center - scene_->size_of(instance) / 2;
        const auto composite = [&](pixman_op_t op, pixman_image_t* from, pixman_image_t* mask) {
            pixman_image_composite32(op, from, mask, screen_.get(), 0, 0, 0, 0, static_cast<int32_t>(corner.x),
                                     static_cast<int32_t>(corner.y), source.texels.width, source.texels.height);
        };
        if (scene_->blend == Blend::normal) return composite(PIXMAN_OP_OVER, source.plain.get(), nullptr);
        composite(PIXMAN_OP_ADD, tints_.at(premultiplied(instance.tint)).get(), source.plain.get());
    }

    void draw_mapped(const Instance& instance) {
        const Transform place = scene_->placement(instance);
        const Vec2 half = scene_->size_of(instance) / 2;
        const Vec2 reach{abs(place.x_axis.x) * half.x + abs(place.y_axis.x) * half.y,
                         abs(place.x_axis.y) * half.x + abs(place.y_axis.y) * half.y};
        const int32_t left = floor_to_int(instance.center.x - reach.x);
        const int32_t top = floor_to_int(instance.center.y - reach.y);
        const Transform back =
            place.inverse() * Transform::translation({static_cast<float>(left), static_cast<float>(top)});
        const auto fixed = [](float value) { return to_int(value * pixman_fixed_1); };
        const pixman_transform_t matrix{{{fixed(back.x_axis.x), fixed(back.y_axis.x), fixed(back.origin.x)},
                                         {fixed(back.x_axis.y), fixed(back.y_axis.y), fixed(back.origin.y)},
                                         {0, 0, pixman_fixed_1}}};
        pixman_image_t* source = sources_[instance.image].mapped.get();
        pixman_image_set_transform(source, &matrix);
        pixman_image_composite32(PIXMAN_OP_OVER, source, nullptr, screen_.get(), 0, 0, 0, 0, left, top,
                                 ceil_to_int(instance.center.x + reach.x) - left,
                                 ceil_to_int(instance.center.y + reach.y) - top);
    }

    SharedScene scene_;
    bool turned_565_;
    ScreenMemory memory_;
    ImagePointer screen_;
    std::vector<Source> sources_;
    std::unordered_map<Pixel, ImagePointer> tints_;
};

} // namespace

std::unique_ptr<Contender> pixman_peer(const SharedScene& scene) { return std::make_unique<PixmanPeer>(scene, false); }

std::unique_ptr<Contender> pixman_turned_565_peer(const SpriteScene& scene) {
    const auto turned = std::make_shared<SpriteScene>(scene);
    for (Picture& image : turned->images) {
        const Picture upright = std::exchange(image, Picture(image.height, image.width));
        for (int32_t y = 0; y < upright.height; ++y) {
            for (int32_t x = 0; x < upright.width; ++x) image.at(upright.height - 1 - y, x) = upright.at(x, y);
        }
    }
    for (std::vector<Instance>& frame : turned->frames) {
        for (Instance& instance : frame) instance.center = {screen_height - instance.center.y, instance.center.x};
    }
    return std::make_unique<PixmanPeer>(turned, true);
}

} // namespace pipit::bench
