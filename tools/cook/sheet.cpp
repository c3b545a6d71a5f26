#include "cook/sheet.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

#include "cook/art_sizes.hpp"
#include "cook/atlas.hpp"
#include "cook/blob_writer.hpp"
#include "import/aseprite/sprite.hpp"
#include "kit/sheet_format.hpp"

namespace pipit::tools {
namespace {

/// The first of each name, by id.
template <class Named>
std::map<uint32_t, const Named*> by_name(const std::vector<Named>& all) {
    std::map<uint32_t, const Named*> firsts;
    for (const Named& one : all) {
        const Named* first = firsts.emplace(name_id(one.name), &one).first->second;
        if (first->name != one.name) fail("by chance '{}' has the same id as '{}'; rename one", one.name, first->name);
    }
    return firsts;
}

/// `factor` is the timeline's pixels to a unit.
std::vector<cooked::SheetSliceKey> slice_keys(const SpriteSlice& slice, float factor) {
    std::vector<cooked::SheetSliceKey> keys;
    std::map<uint32_t, SliceKey> by_frame;
    for (const SliceKey& key : slice.keys) by_frame[key.frame] = key;
    for (const auto& [frame, key] : by_frame) {
        const Rect center = key.center.value_or(Rect{0, 0, key.area.width, key.area.height});
        const Vec2 pivot = key.pivot ? key.area.corner() + *key.pivot : key.area.center();
        keys.push_back({name_id(slice.name),
                        frame,
                        {key.area.x / factor, key.area.y / factor, key.area.width / factor, key.area.height / factor},
                        {center.x / factor, center.y / factor, (key.area.width - center.right()) / factor,
                         (key.area.height - center.bottom()) / factor},
                        pivot / factor});
    }
    return keys;
}

/// `places` are in units.
Bytes write_sheet(const std::string& image, std::span<const FramePlace> places, const Timeline& timeline,
                  float factor) {
    const auto pivoted = std::ranges::find_if(timeline.slices, [](const SpriteSlice& slice) {
        return std::ranges::any_of(slice.keys, [](const SliceKey& key) { return key.pivot.has_value(); });
    });
    std::vector<cooked::SheetSliceKey> pivots;
    if (pivoted != timeline.slices.end()) pivots = slice_keys(*pivoted, factor);
    // A pivot that the artist set on a later frame, or hid, still holds the sprite where it is.
    std::erase_if(pivots, [](const cooked::SheetSliceKey& key) { return key.area.width <= 0; });

    std::vector<cooked::SheetFrame> frames;
    uint32_t time = 0;
    size_t key = 0;
    for (const FramePlace& place : places) {
        while (key + 1 < pivots.size() && pivots[key + 1].frame <= frames.size()) ++key;
        const uint32_t start = std::exchange(time, time + max<uint32_t>(timeline.durations[frames.size()], 1));
        const Vec2 pivot = pivots.empty() ? Vec2{0.5f, 0.5f} : pivots[key].pivot / place.size;
        frames.push_back({place.source, place.offset, place.size, pivot, start, time});
    }

    std::vector<cooked::SheetClip> clips;
    for (const auto& [name, tag] : by_name(timeline.tags)) {
        const auto last = min(tag->to, static_cast<int32_t>(frames.size()) - 1);
        const int32_t first = min(tag->from, last);
        clips.push_back({name, static_cast<uint16_t>(first), static_cast<uint16_t>(last - first + 1),
                         static_cast<uint16_t>(tag->direction), tag->repeats});
    }
    std::vector<cooked::SheetSliceKey> keys;
    for (const auto& [name, slice] : by_name(timeline.slices))
        std::ranges::copy(slice_keys(*slice, factor), std::back_inserter(keys));

    BlobWriter blob(sizeof(cooked::SheetHeader));
    return blob.finish(
        cooked::SheetHeader{blob.add(image), name_id(image), blob.add(frames), blob.add(clips), blob.add(keys)});
}

/// One of the files of a sprite.
struct Size {
    SizedArt art;
    int32_t factor = 1;
    Bytes file;
    Sprite sprite;
};

/// The pixels that show, and one more on each side, so that a filtered edge fades as it would in the whole frame.
PixelRect shown_part(const Bitmap& image) {
    PixelRect part{image.width, image.height, 0, 0};
    for (int32_t y = 0; y < image.height; ++y) {
        for (int32_t x = 0; x < image.width; ++x) {
            if (image.at(x, y).a != 0)
                part = {min(part.left, x - 1), min(part.top, y - 1), max(part.right, x + 2), max(part.bottom, y + 2)};
        }
    }
    return intersection(part, {0, 0, image.width, image.height});
}

/// Trims frames, stores equal ones once, and lays out the rest alike in the image of each size. It measures in
/// grains: the smallest length that is whole pixels in every size.
class Layout {
public:
    explicit Layout(const std::deque<Size>& sizes) : sizes_(sizes) {
        for (const Size& size : sizes) grains_in_unit_ = std::gcd(grains_in_unit_, size.factor);
        for (size_t frame = 0; frame < sizes[0].sprite.frames.size(); ++frame) add_frame(frame);
        const int32_t limit = abi::max_image_side / pixels_in_grain(sizes.back());
        bounds_ = at_place(sizes[0].art.place, [&] { return pack_rectangles(areas_, limit); });
    }

    [[nodiscard]] std::vector<FramePlace> places() const {
        const auto units = [](int32_t x, int32_t y, int32_t in_unit) {
            return Vec2{static_cast<float>(x), static_cast<float>(y)} / static_cast<float>(in_unit);
        };
        const Vec2 whole = units(sizes_[0].sprite.width, sizes_[0].sprite.height, sizes_[0].factor);
        std::vector<FramePlace> places;
        for (const auto& [part, picture] : frames_) {
            const Vec2 at = units(areas_[picture].left, areas_[picture].top, grains_in_unit_);
            const Vec2 size = units(part.width(), part.height(), grains_in_unit_);
            places.push_back({{at.x, at.y, size.x, size.y}, units(part.left, part.top, grains_in_unit_), whole});
        }
        return places;
    }

    [[nodiscard]] Bitmap image(size_t size) const {
        const int32_t scale = pixels_in_grain(sizes_[size]);
        Bitmap whole = Bitmap::blank(bounds_.right * scale, bounds_.bottom * scale);
        for (size_t i = 0; i < areas_.size(); ++i) {
            const Bitmap& picture = pictures_[i][size];
            whole.paste(picture, {0, 0, picture.width, picture.height}, areas_[i].left * scale, areas_[i].top * scale);
        }
        return whole;
    }

private:
    [[nodiscard]] int32_t pixels_in_grain(const Size& size) const { return size.factor / grains_in_unit_; }

    void add_frame(size_t frame) {
        std::vector<Bitmap> picture;
        PixelRect part{INT32_MAX, INT32_MAX, 0, 0};
        for (const Size& size : sizes_) {
            const PixelRect shown =
                shown_part(picture.emplace_back(at_place(size.art.place, [&] { return size.sprite.render(frame); })));
            const int32_t scale = pixels_in_grain(size);
            if (shown.empty()) continue;
            part = {min(part.left, shown.left / scale), min(part.top, shown.top / scale),
                    max(part.right, (shown.right + scale - 1) / scale),
                    max(part.bottom, (shown.bottom + scale - 1) / scale)};
        }
        if (part.empty()) part = {};
        uint64_t hash = 0;
        for (size_t i = 0; i < picture.size(); ++i) {
            const int32_t scale = pixels_in_grain(sizes_[i]);
            Bitmap trimmed = Bitmap::blank(part.width() * scale, part.height() * scale);
            trimmed.paste(picture[i], {part.left * scale, part.top * scale, part.right * scale, part.bottom * scale}, 0,
                          0);
            picture[i] = std::move(trimmed);
            hash = hash_bytes(std::as_bytes(std::span(picture[i].colors)), hash + part.width());
        }
        size_t& index = by_hash_.emplace(hash, pictures_.size()).first->second;
        if (index == pictures_.size() || pictures_[index] != picture) {
            index = pictures_.size();
            pictures_.push_back(std::move(picture));
            areas_.push_back({0, 0, part.width(), part.height()});
        }
        frames_.emplace_back(part, index);
    }

    const std::deque<Size>& sizes_;
    int32_t grains_in_unit_ = 0;
    std::vector<std::pair<PixelRect, size_t>> frames_; ///< The part that is kept, and its picture.
    std::vector<std::vector<Bitmap>> pictures_;        ///< Each in every size.
    std::vector<PixelRect> areas_;
    std::unordered_map<uint64_t, size_t> by_hash_;
    PixelRect bounds_;
};

Cooked cook_aseprite(const Ingredients& from) {
    const SizedName own = split_size(from.asset.name);
    std::deque<Size> sizes;
    for (int32_t factor = 0; factor <= max_art_factor; ++factor) {
        if (factor == 1 && !sizes.empty()) continue;
        const std::string file = from.sources.find(factor == 0 ? own.plain : with_size(own.plain, factor));
        if (file.empty()) continue;
        if (factor < own.factor && !from.alone) return {};
        Size& size = sizes.emplace_back(
            Size{{composed(file), from.sources.tree.path(file).string()}, max(factor, 1), from.sources.read(file)});
        size.sprite = at_place(size.art.place, [&] { return import_aseprite(size.file); });
        size.art.size = {size.sprite.width, size.sprite.height};
        check_same_units(sizes[0].art, size.art);
        if (size.sprite.frames.size() != sizes[0].sprite.frames.size())
            fail("{}: it has {} frames, but {} has {}; give each size the same frames", size.art.place,
                 size.sprite.frames.size(), sizes[0].art.place, sizes[0].sprite.frames.size());
    }
    if (sizes.empty()) fail("{}: it changed while being read; try again", from.asset.path.string());

    constexpr char mark[] = "?frames";
    const Layout layout(sizes);
    const auto write = [&] {
        return write_sheet(own.plain + mark, layout.places(), sizes[0].sprite.timeline,
                           static_cast<float>(sizes[0].factor));
    };
    Cooked cooked{{{.kind = abi::AssetKind::sheet, .blob = at_place(sizes[0].art.place, write), .name = own.plain}}};
    for (size_t i = 0; i < sizes.size(); ++i) {
        const Bitmap image = layout.image(i);
        cooked.products.push_back(
            {abi::AssetKind::image, encode_small_png(image), image.width, image.height, sizes[i].art.name + mark});
    }
    return cooked;
}

Cooked cook_exported(const Ingredients& from, ByteView file) {
    const Document document = parse_document(file, from.asset.path.string());
    const std::optional<ExportedSheet> sheet = import_exported_sheet(document.root);
    if (!sheet) return as_raw_file(file);

    // Aseprite may write the path that the image had on the artist's machine, or only the end of it.
    Sources& sources = from.sources;
    const std::string& path = sheet->image.value;
    std::string image = sources.find(sources.tree.resolve(from.asset.name, path));
    const bool absolute = path.starts_with('/') || path.starts_with('\\') || path.find(':') != path.npos;
    if (image.empty() || absolute) {
        const std::string beside = path.substr(path.find_last_of("/\\") + 1);
        image = sheet->image.blame([&] { return sources.require(from.asset.name, beside, "image"); });
    }
    const ImageSize size = sources.image_size(image);
    for (const FramePlace& frame : sheet->frames) {
        const Rect& source = frame.source;
        if (source.x < 0 || source.y < 0 || source.right() > static_cast<float>(size.width) ||
            source.bottom() > static_cast<float>(size.height))
            sheet->image.refuse("a frame lies outside the image, which is {}x{}; export both files again", size.width,
                                size.height);
    }
    Cooked cooked;
    const std::string name = use_image(cooked, sources, image);
    const auto write = [&] { return write_sheet(name, sheet->frames, sheet->timeline, 1); };
    cooked.products.push_back({abi::AssetKind::sheet, at_place(from.asset.path.string(), write)});
    return cooked;
}

} // namespace

Cooked cook_sheet(const Ingredients& from, ByteView file) {
    return suffix_of(from.asset.path) == ".json" ? cook_exported(from, file) : cook_aseprite(from);
}

} // namespace pipit::tools
