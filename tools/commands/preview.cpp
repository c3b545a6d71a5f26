#include "commands/preview.hpp"

#include <pipit/sheet.hpp>

#include "cook/art_sizes.hpp"
#include "cook/cooker.hpp"
#include "cook/recipe.hpp"
#include "engine/assets/assets.hpp"
#include "formats/png.hpp"
#include "formats/source_rect.hpp"
#include "support/failure.hpp"

namespace pipit::tools {
namespace {

/// `factor` chooses among the sizes of its art.
Bitmap first_frame(engine::Assets& pack, Sheet sheet, uint32_t factor) {
    const Frame frame = sheet.frame(Assets(pack.api()), 0);
    // A renderer's pixels are premultiplied, which loses the colour of faint ones, so the image is decoded here.
    const formats::PackEntry* sizes = pack.pack().find(formats::ArtSizes::id);
    const formats::ArtSize size = formats::ArtSizes(sizes ? sizes->blob : ByteView()).choose(frame.image.id, factor);
    const Result<formats::DecodedImage> png = formats::decode_png(pack.pack().find(size.image)->blob);
    if (!png) fail("{}", png.error().message);
    const Bitmap image{png->width, png->height, {png->colors.get(), png->colors.get() + png->width * png->height}};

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

} // namespace

std::optional<Bitmap> preview(const fs::path& file) {
    abi::AssetKind kind = kind_of(file);
    if (kind == abi::AssetKind::file) kind = kind_of_contents(file, read_file(file));
    if (kind != abi::AssetKind::sheet && kind != abi::AssetKind::map) return {};

    const Bytes bytes = cook_alone(file);
    Result<engine::Assets> pack = engine::Assets::open(bytes, {});
    return at_place(file.string(), [&]() -> std::optional<Bitmap> {
        if (!pack) fail("{}", pack.error().message);
        for (const formats::PackRecord& record : pack->pack().records()) {
            if (record.entry.kind == abi::AssetKind::sheet)
                return first_frame(*pack, {record.entry.id}, split_size(file.filename().string()).factor);
        }
        return {};
    });
}

} // namespace pipit::tools
