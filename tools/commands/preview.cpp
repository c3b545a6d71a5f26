#include "commands/preview.hpp"

#include <pipit/3d/cameras.hpp>
#include <pipit/3d/model.hpp>
#include <pipit/map.hpp>
#include <pipit/recorder.hpp>
#include <pipit/sheet.hpp>

#include "cook/art_sizes.hpp"
#include "cook/cooker.hpp"
#include "cook/recipe.hpp"
#include "engine/assets/assets.hpp"
#include "formats/pack_image.hpp"
#include "formats/source_rect.hpp"
#include "render/soft/renderer.hpp"
#include "support/failure.hpp"

namespace pipit::tools {
namespace {

/// `factor` chooses among the sizes of its art.
Bitmap first_frame(engine::Assets& pack, Sheet sheet, uint32_t factor) {
    const Frame frame = sheet.frame(Assets(pack.api()), 0);
    // A renderer's pixels are premultiplied, which loses the colour of faint ones, so the image is decoded here.
    const formats::PackEntry* sizes = pack.pack().find(formats::ArtSizes::id);
    const formats::ArtSize size = formats::ArtSizes(sizes ? sizes->blob : ByteView()).choose(frame.image.id, factor);
    const auto [width, height, colors] = formats::decode_pack_image(*pack.pack().find(size.image));
    if (!colors) fail("its cooked image cannot be decoded");
    const Bitmap image{width, height, {colors.get(), colors.get() + width * height}};

    const auto density = static_cast<float>(size.factor);
    const auto pixels = [density](float units) { return round_to_int(units * density); };
    check_image_size(pixels(frame.size.x), pixels(frame.size.y));
    Bitmap whole = Bitmap::blank(pixels(frame.size.x), pixels(frame.size.y));
    if (frame.source.width <= 0) return whole;
    const PixelRect source = formats::source_texels(frame.source, image.width, image.height, density);
    const int32_t left = source.left - pixels(frame.offset.x);
    const int32_t top = source.top - pixels(frame.offset.y);
    const PixelRect part = intersection(source, {left, top, left + whole.width, top + whole.height});
    whole.paste(image, part, part.left - left, part.top - top);
    return whole;
}

/// The map's bounds, and the room that Tiled leaves around them for layers that are offset.
PixelRect area_to_show(const Map& map) {
    Vec2 least;
    Vec2 most;
    for (int32_t i = 0; i < map.layer_count(); ++i) {
        const MapLayer layer = map.layer(i);
        if (layer.kind == LayerKind::group) continue;
        least = {min(least.x, layer.offset.x), min(least.y, layer.offset.y)};
        most = {max(most.x, layer.offset.x), max(most.y, layer.offset.y)};
    }
    const Rect bounds = map.bounds();
    const Vec2 size{floor(bounds.width) - floor(least.x) + ceil(most.x),
                    floor(bounds.height) - floor(least.y) + ceil(most.y)};
    constexpr float most_pixels = 1 << 28;
    if (size.x < 1 || size.y < 1) fail("the map has no size, so there is nothing to show");
    if (size.x * size.y > most_pixels || max(size.x, size.y) > 1e6f)
        fail("its picture would be {:.0f}x{:.0f}, and the limit is {:.0f} pixels; a game can still load it", size.x,
             size.y, most_pixels);
    const int32_t left = floor_to_int(floor(bounds.x) + floor(least.x));
    const int32_t top = floor_to_int(floor(bounds.y) + floor(least.y));
    return {left, top, left + to_int(size.x), top + to_int(size.y)};
}

/// Offers a pack to a canvas.
struct Owner : abi::Module {
    explicit Owner(abi::Ref<abi::AssetsApi> pack)
        : Module{[](Module* self, abi::InterfaceId id, abi::Interface* out) {
              if (id == abi::AssetsApi::id) *out = static_cast<Owner*>(self)->assets;
          }},
          assets(pack) {}

    abi::Ref<abi::AssetsApi> assets;
};

/// The screen is opaque, so the picture is shown on black, which gives its premultiplied colour, and on white.
Color unmixed(Color on_black, Color on_white) {
    const int alpha = 255 - (on_white.g - on_black.g);
    if (alpha == 0) return colors::transparent;
    const auto straight = [alpha](int value) {
        return static_cast<uint8_t>(min((value * 255 + alpha / 2) / alpha, 255));
    };
    return {straight(on_black.r), straight(on_black.g), straight(on_black.b), static_cast<uint8_t>(alpha)};
}

Bitmap whole_map(engine::Assets& pack, const std::string& name) {
    const Map map = Assets(pack.api()).map(name);
    const PixelRect area = area_to_show(map);
    Bitmap whole = Bitmap::blank(area.width(), area.height());

    constexpr int32_t side = 512;
    constexpr float nudge = 1.0f / 1024; // so that a tile on half a pixel goes right and down, as in Tiled
    Owner owner(pack.api());
    Recorder recorder(&owner);
    soft::Renderer renderer(pack.api(), {});
    Bitmap screen = Bitmap::blank(2 * side, side);
    const abi::Framebuffer target{reinterpret_cast<std::byte*>(screen.colors.data()), 2 * side, side, 2 * side * 4};
    for (int32_t top = 0; top < whole.height; top += side) {
        for (int32_t left = 0; left < whole.width; left += side) {
            Canvas& canvas = recorder.begin({.view = {0, 0, 2 * side, side}, .filter = Filter::nearest});
            const Image part =
                canvas.target("part", {{side, side}, 1}, uint64_t{1} * top << 32 | left, [&](Canvas& inner) {
                    inner.translate({static_cast<float>(-area.left - left), static_cast<float>(-area.top - top)});
                    inner.translate({nudge, nudge});
                    map.draw(inner, {.eye = map.parallax_origin()});
                });
            canvas.rect({side, 0, side, side}, colors::white);
            for (const float x : {0, side}) canvas.draw(part, {.at = {x, 0}, .pivot = {0, 0}});
            renderer.render(recorder.finish(), &target);
            for (int32_t y = 0; y < min(side, whole.height - top); ++y) {
                for (int32_t x = 0; x < min(side, whole.width - left); ++x)
                    whole.at(left + x, top + y) = unmixed(screen.at(x, y), screen.at(side + x, y));
            }
        }
    }
    return whole;
}

/// A model at rest, seen from in front, to its left and above.
Bitmap framed_model(engine::Assets& pack, const std::string& name) {
    const Model model(Assets(pack.api()), name);
    const Mesh whole = model.merged();
    if (!whole) fail("its scene has no triangles, so there is nothing to show");
    // It is brought to a size of 1, since a file's units may be anything.
    const auto [center, radius] = whole.data()->bounds;
    const Transform3 fit = Transform3::scaling(Vec3{1, 1, 1} / radius) * Transform3::translation(-center);
    Camera3 camera = look_at(normalized(Vec3{0.8f, 0.5f, 1}) * 4, {});
    camera.field_of_view = radians(30);
    camera.nearest = 2;
    camera.farthest = 6;

    constexpr int32_t side = 512;
    Owner owner(pack.api());
    Recorder recorder(&owner);
    soft::Renderer renderer(pack.api(), {});
    Bitmap shots[2];
    for (int i = 0; i < 2; ++i) {
        Canvas& canvas = recorder.begin({.view = {0, 0, side, side}});
        canvas.clear(i == 0 ? colors::black : colors::white);
        {
            Scene3 scene(canvas, camera, {.ambient = rgb(0x909090), .sun = rgb(0x909090)});
            model.draw(scene, fit);
        }
        shots[i] = Bitmap::blank(side, side);
        const abi::Framebuffer target{reinterpret_cast<std::byte*>(shots[i].colors.data()), side, side, side * 4};
        renderer.render(recorder.finish(), &target);
    }
    std::ranges::transform(shots[0].colors, shots[1].colors, shots[0].colors.begin(), unmixed);
    return shots[0];
}

} // namespace

std::optional<Bitmap> preview(const fs::path& file) {
    abi::AssetKind kind = kind_of(file);
    if (kind == abi::AssetKind::file) kind = kind_of_contents(file, read_file(file));
    if (kind != abi::AssetKind::sheet && kind != abi::AssetKind::map && kind != abi::AssetKind::model) return {};

    const Bytes bytes = cook_alone(file);
    Result<engine::Assets> pack = engine::Assets::open(bytes, {});
    return at_place(file.string(), [&]() -> std::optional<Bitmap> {
        if (!pack) fail("{}", pack.error().message);
        if (kind == abi::AssetKind::model) return framed_model(*pack, composed(file.filename().string()));
        for (const formats::PackRecord& record : pack->pack().records()) {
            if (record.entry.kind == abi::AssetKind::map) return whole_map(*pack, composed(file.filename().string()));
            if (record.entry.kind == abi::AssetKind::sheet)
                return first_frame(*pack, {record.entry.id}, split_size(file.filename().string()).factor);
        }
        return {};
    });
}

} // namespace pipit::tools
