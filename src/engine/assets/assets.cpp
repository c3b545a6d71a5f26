#include "engine/assets/assets.hpp"

#include <algorithm>

#include <pipit/base/hash.hpp>

#include "base/optional_parts.hpp"
#include "formats/pack_image.hpp"

namespace pipit::engine {
namespace {

using abi::AssetKind;

constexpr uint32_t default_font = 0;

Color checker(int32_t x, int32_t y) { return ((x ^ y) & 8) != 0 ? colors::black : colors::magenta; }

const char* describe(AssetKind kind) {
    switch (kind) {
        case AssetKind::image: return "an image";
        case AssetKind::font: return "a font";
        case AssetKind::sound: return "a sound";
        case AssetKind::sheet: return "a sprite sheet";
        case AssetKind::map: return "a map";
        case AssetKind::strings: return "a string table";
        case AssetKind::model: return "a model";
        case AssetKind::texture: return "a compressed texture";
        default: return "a raw file";
    }
}

/// Stands in for the default font in a pack that has none: every character is missing, and blank.
formats::Font blank_font() {
    formats::Font font{.ascent = 800, .descent = 200};
    font.glyphs = {{0, 500, 0, 0}, {UINT32_MAX, 0, 0, 0}};
    return font;
}

} // namespace

Result<Assets> Assets::open(std::span<const std::byte> pack, Log log) {
    Result<formats::Pack> opened = formats::Pack::open(pack);
    if (!opened) return opened.error();
    return Assets(std::move(*opened), log);
}

Assets::Assets(formats::Pack pack, Log log)
    : pack_(std::move(pack)), log_(log), fallback_fonts_(settings().fallback_fonts) {
    fallback_fonts_.push_back(default_font);
    if (const formats::PackEntry* entry = with_art_sizes ? find(formats::ArtSizes::id, AssetKind::art_sizes) : nullptr)
        art_sizes_ = formats::ArtSizes(entry->blob);
}

template <bool for_screen>
constexpr abi::AssetsApi Assets::table() {
    return {
        .request = abi::thunk<&Assets::request>,
        .image = abi::thunk<&Assets::image<for_screen>>,
        .read_image = abi::thunk<&Assets::read_image<for_screen>>,
        .font = abi::thunk<&Assets::font>,
        .fallback_fonts = abi::thunk<&Assets::fallback_fonts>,
        .missing_glyph = abi::thunk<&Assets::missing_glyph>,
        .file = abi::thunk<&Assets::file>,
        .cooked = abi::thunk<&Assets::cooked>,
    };
}

abi::Ref<abi::AssetsApi> Assets::api() {
    static constexpr abi::AssetsApi for_game = table<false>();
    return {&for_game, this};
}

abi::Ref<abi::AssetsApi> Assets::renderer_api() {
    static constexpr abi::AssetsApi for_renderer = table<true>();
    return with_art_sizes || with_textures ? abi::Ref<abi::AssetsApi>{&for_renderer, this} : api();
}

bool Assets::choose_art(float pixels_per_unit) {
    if (!with_art_sizes) return false;
    constexpr float slack = 1.0f / 16; // so that a scale just over 2 does not load art at three times the size
    const auto factor = static_cast<uint32_t>(max(ceil_to_int(pixels_per_unit - slack), 1));
    return art_sizes_.differ(std::exchange(art_factor_, factor), factor);
}

uint32_t Assets::request(AssetKind kind, const char* path, uint32_t path_size) {
    const uint32_t id = name_id({path, path_size});
    if (!first_time(static_cast<Event>(kind), id)) return id;

    const formats::PackEntry* entry = pack_.find(art_size(id, 0).image);
    const auto length = static_cast<int>(path_size);
    if (!entry) {
        log_.error(
            "assets/%.*s: there is no such asset. Give its path within assets/, in the same case, with / "
            "between folders",
            length, path);
    } else if (with_textures && entry->kind == AssetKind::texture &&
               (kind == AssetKind::image || kind == AssetKind::file)) {
        if (loaded && kind == AssetKind::image) loaded->note_request(id, {path, path_size});
    } else if (entry->kind != kind) {
        log_.error("assets/%.*s: the game asks for %s, but this is %s", length, path, describe(kind),
                   describe(entry->kind));
    } else if (kind == AssetKind::image) {
        requested_images_.push_back(id);
    } else if (kind == AssetKind::sound) {
        requested_sounds_.push_back(id);
    }
    return id;
}

formats::ArtSize Assets::art_size(uint32_t id, uint32_t factor) const {
    return with_art_sizes ? art_sizes_.choose(id, factor) : formats::ArtSize{id, 1, id};
}

const formats::PackEntry* Assets::find_image(uint32_t id, uint32_t factor, abi::ImageInfo& info) const {
    const formats::ArtSize size = art_size(id, factor);
    const formats::PackEntry* entry = find_picture(size.image);
    info = entry ? entry->image : placeholder;
    info.density *= static_cast<float>(size.factor);
    return with_textures && loaded && loaded->describe(id, factor != 0, info) ? nullptr : entry;
}

void Assets::decode_image(uint32_t id, uint32_t factor, Pixel* pixels, int32_t stride) {
    abi::ImageInfo info;
    formats::DecodedImage decoded;
    const formats::PackEntry* entry = find_image(id, factor, info);
    if (with_textures && (!entry || entry->kind == AssetKind::texture)) {
        if (loaded && loaded->read(id, entry, info, pixels, stride)) return;
    } else if (entry) {
        decoded = formats::decode_pack_image(*entry);
        if (!decoded.colors) report_damage(id);
    }
    const Color* next = decoded.colors.get();
    for (int32_t y = 0; y < info.height; ++y) {
        Pixel* row = pixels + ptrdiff_t{y} * stride;
        for (int32_t x = 0; x < info.width; ++x) row[x] = premultiplied(next ? *next++ : checker(x, y));
    }
}

const abi::FontInfo* Assets::font(uint32_t id) {
    for (const auto& known : fonts_) {
        if (known->id == id) return &known->info;
    }
    const formats::PackEntry* entry = find(id, AssetKind::font);
    if (!entry && id != default_font) return font(default_font);

    std::optional<formats::Font> decoded;
    if (entry) decoded = formats::decode_font(entry->blob);
    if (entry && !decoded) report_damage(id);
    LoadedFont& added = *fonts_.emplace_back(std::make_unique<LoadedFont>());
    added.id = id;
    added.font = decoded ? std::move(*decoded) : blank_font();
    added.info = added.font.info();
    return &added.info;
}

void Assets::fallback_fonts(abi::Array<uint32_t>* out) const { *out = abi::array_of(fallback_fonts_); }

void Assets::missing_glyph(uint32_t codepoint) {
    if (!first_time(Event::missing_glyph, codepoint)) return;
    log_.error(
        "no font has the character U+%04X. In game.toml, under [fonts], add it to `ranges`, or add a font that "
        "has it to `fallbacks`",
        codepoint);
}

void Assets::file(uint32_t id, abi::Bytes* out) const {
    cooked(with_textures && find(id, AssetKind::texture) ? AssetKind::texture : AssetKind::file, id, out);
}

void Assets::cooked(AssetKind kind, uint32_t id, abi::Bytes* out) const {
    const formats::PackEntry* entry = find(id, kind);
    *out = entry ? abi::array_of(entry->blob) : abi::Bytes{};
}

const formats::PackEntry* Assets::find(uint32_t id, AssetKind kind) const {
    const formats::PackEntry* entry = pack_.find(id);
    return entry && entry->kind == kind ? entry : nullptr;
}

const formats::PackEntry* Assets::find_picture(uint32_t id) const {
    const formats::PackEntry* texture = with_textures ? find(id, AssetKind::texture) : nullptr;
    return texture ? texture : find(id, AssetKind::image);
}

bool Assets::first_time(Event event, uint32_t subject) {
    const uint64_t key = uint64_t{static_cast<uint32_t>(event)} << 32 | subject;
    const auto place = std::lower_bound(seen_.begin(), seen_.end(), key);
    if (place != seen_.end() && *place == key) return false;
    seen_.insert(place, key);
    return true;
}

void Assets::report_damage(uint32_t id) {
    if (first_time(Event::damaged, id)) log_.error("asset %08x cannot be decoded; build the game again", id);
}

} // namespace pipit::engine
