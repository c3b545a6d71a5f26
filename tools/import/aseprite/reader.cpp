// The layout is that of docs/ase-file-specs.md in Aseprite's sources.

#include "import/aseprite/sprite.hpp"
#include "import/compression.hpp"

namespace pipit::tools {
namespace {

/// All frames together may have this many pixels, and four times as many may be drawn to make them.
constexpr uint64_t max_pixels = 1 << 28;
constexpr size_t max_group_depth = 32;

class Cursor {
public:
    explicit Cursor(ByteView bytes) : rest_(bytes) {}

    ByteView take(uint64_t size) {
        if (size > rest_.size()) fail("it is damaged or cut short; save it again in Aseprite");
        return std::exchange(rest_, rest_.subspan(size)).first(size);
    }
    ByteView rest() { return take(rest_.size()); }
    /// A part that starts with its own size.
    Cursor block() { return Cursor(take(uint64_t{dword()} - 4)); }
    template <class Number>
    Number read() {
        Number number;
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    }
    uint8_t byte() { return read<uint8_t>(); }
    uint16_t word() { return read<uint16_t>(); }
    uint32_t dword() { return read<uint32_t>(); }
    std::string text() { return std::string(text_of(take(word()))); }
    Vec2 point() { return {static_cast<float>(read<int32_t>()), static_cast<float>(read<int32_t>())}; }
    Rect rect() {
        const Vec2 corner = point();
        const Vec2 size = point();
        return {corner.x, corner.y, size.x, size.y};
    }

private:
    ByteView rest_;
};

class Reader {
public:
    Sprite read(Cursor file) {
        Cursor header(file.take(128));
        header.take(6);
        const uint16_t frame_count = header.word();
        sprite_.width = header.word();
        sprite_.height = header.word();
        const uint16_t depth = header.word();
        flags_ = header.dword();
        const uint16_t usual_duration = header.word();
        header.take(8);
        sprite_.transparent_index = header.byte();
        sprite_.pixel_bytes = depth / 8;
        sprite_.composes_groups = (flags_ & 2) != 0;
        sprite_.palettes.emplace_back();

        check_image_size(sprite_.width, sprite_.height);
        if (depth != 8 && depth != 16 && depth != 32) fail("it has {} bits a pixel, and must have 8, 16 or 32", depth);
        if (frame_count == 0) fail("it has no frames; save it again in Aseprite");
        if (frame_count * canvas_pixels() > max_pixels)
            fail("its {} frames of {}x{} pass the limit of {} pixels; split it into several files", frame_count,
                 sprite_.width, sprite_.height, max_pixels);
        while (sprite_.frames.size() < frame_count) read_frame(file.block(), usual_duration);
        check_work();
        return std::move(sprite_);
    }

private:
    [[nodiscard]] uint64_t canvas_pixels() const { return static_cast<uint64_t>(sprite_.width) * sprite_.height; }

    void read_frame(Cursor frame, uint16_t usual_duration) {
        if (frame.word() != 0xf1fa) fail("frame {} is damaged; save it again in Aseprite", sprite_.frames.size() + 1);
        const uint16_t old_count = frame.word();
        const uint16_t duration = frame.word();
        frame.take(2);
        const uint32_t count = frame.dword();
        sprite_.timeline.durations.push_back(duration != 0 ? duration : usual_duration);
        sprite_.frames.push_back({.palette = sprite_.palettes.size() - 1});
        palette_is_own_ = false;
        for (uint32_t left = count != 0 ? count : old_count; left > 0; --left) {
            Cursor chunk = frame.block();
            switch (chunk.word()) {
                case 0x0004: read_old_palette(chunk, 255); break;
                case 0x0011: read_old_palette(chunk, 63); break;
                case 0x2004: read_layer(chunk); break;
                case 0x2005: read_cel(chunk); break;
                case 0x2018: read_tags(chunk); break;
                case 0x2019: read_palette(chunk); break;
                case 0x2022: read_slice(chunk); break;
                case 0x2023: read_tileset(chunk); break;
                default: break;
            }
        }
    }

    /// The palette from this frame on.
    Sprite::Palette& change_palette() {
        if (!std::exchange(palette_is_own_, true)) {
            sprite_.frames.back().palette = sprite_.palettes.size();
            sprite_.palettes.push_back(Sprite::Palette(sprite_.palettes.back()));
        }
        return sprite_.palettes.back();
    }

    void read_old_palette(Cursor& chunk, int brightest) {
        if (has_new_palette_) return;
        Sprite::Palette& palette = change_palette();
        const auto channel = [&] {
            const int value = chunk.byte();
            return static_cast<uint8_t>(brightest == 255 ? value : value << 2 | value >> 4);
        };
        size_t index = 0;
        for (int packets = chunk.word(); packets > 0; --packets) {
            index += chunk.byte();
            const int count = chunk.byte();
            for (int left = count != 0 ? count : 256; left > 0; --left, ++index) {
                const Color color{channel(), channel(), channel()};
                if (index < palette.size()) palette[index] = color;
            }
        }
    }

    void read_palette(Cursor& chunk) {
        has_new_palette_ = true;
        Sprite::Palette& palette = change_palette();
        chunk.take(4);
        const uint32_t first = chunk.dword();
        const uint32_t last = chunk.dword();
        chunk.take(8);
        for (uint32_t index = first; index <= last && index < palette.size(); ++index) {
            const bool named = (chunk.word() & 1) != 0;
            palette[index] = chunk.read<Color>();
            if (named) chunk.text();
        }
    }

    void read_layer(Cursor& chunk) {
        constexpr uint16_t visible = 1, background = 8, reference = 64;
        const uint16_t flags = chunk.word();
        const uint16_t type = chunk.word();
        const uint16_t level = chunk.word();
        chunk.take(4);
        Sprite::Layer layer{.group = type == 1, .background = (flags & background) != 0};
        layer.mode = chunk.read<BlendMode>();
        if (const uint8_t opacity = chunk.byte(); (flags_ & 1) != 0) layer.opacity = opacity;
        chunk.take(3);
        const std::string name = chunk.text();
        if (type == 2) layer.tileset = chunk.dword();
        if (layer.mode > BlendMode::divide)
            fail("the layer '{}' has a blend mode that Pipit does not know; choose another", name);
        // Aseprite has no tone to mix in a grey sprite.
        if (sprite_.pixel_bytes == 2 && layer.mode >= BlendMode::hue && layer.mode <= BlendMode::luminosity)
            layer.mode = BlendMode::normal;

        if (level > open_groups_.size()) fail("the layer '{}' is in a group that is not there", name);
        if (level > max_group_depth) fail("its groups nest more than {} deep", max_group_depth);
        open_groups_.resize(level);
        if (level > 0) layer.parent = open_groups_.back();
        layer.shown = (flags & (visible | reference)) == visible && (level == 0 || sprite_.layers[layer.parent].shown);
        if (layer.group) open_groups_.push_back(static_cast<int32_t>(sprite_.layers.size()));
        sprite_.layers.push_back(layer);
    }

    void read_cel(Cursor& chunk) {
        const uint16_t layer = chunk.word();
        Sprite::Cel cel{chunk.read<int16_t>(), chunk.read<int16_t>(), chunk.byte()};
        const uint16_t type = chunk.word();
        cel.z_index = chunk.read<int16_t>();
        chunk.take(5);
        const size_t frame = sprite_.frames.size();
        if (layer >= sprite_.layers.size()) fail("a cel of frame {} is on a layer that is not there", frame);
        if (type > 3) fail("a cel of frame {} is of a kind that Pipit does not know", frame);
        Sprite::Content& content = cel.content;
        if (type == 1) {
            const size_t linked = chunk.word();
            if (linked + 1 >= frame || !sprite_.frames[linked].cels.contains(layer))
                fail("a cel of frame {} is linked to one that does not come before it", frame);
            content = sprite_.frames[linked].cels[layer].content;
        } else {
            content = {.width = chunk.word(), .height = chunk.word(), .packed = type != 0};
            if (type == 3) read_tile_format(chunk, content);
            const uint64_t raw_size = uint64_t{sprite_.pixel_bytes} * content.width * content.height;
            content.data = content.packed ? chunk.rest() : chunk.take(raw_size);
        }
        sprite_.frames.back().cels[layer] = cel;
    }

    static void read_tile_format(Cursor& chunk, Sprite::Content& content) {
        const uint16_t bits = chunk.word();
        if (bits != 8 && bits != 16 && bits != 32)
            fail("a tilemap has {} bits a tile, and must have 8, 16 or 32", bits);
        content.tile_bytes = bits / 8;
        content.tile_mask = chunk.dword();
        for (uint32_t& mask : content.flip_masks) mask = chunk.dword();
        chunk.take(10);
    }

    void read_tags(Cursor& chunk) {
        const uint16_t count = chunk.word();
        chunk.take(8);
        for (int i = 0; i < count; ++i) {
            SpriteTag tag{.from = chunk.word(), .to = chunk.word()};
            if (const uint8_t direction = chunk.byte(); direction <= 3) tag.direction = ClipDirection{direction};
            tag.repeats = chunk.word();
            chunk.take(10);
            tag.name = chunk.text();
            sprite_.timeline.tags.push_back(std::move(tag));
        }
    }

    void read_slice(Cursor& chunk) {
        const uint32_t count = chunk.dword();
        const uint32_t flags = chunk.dword();
        chunk.take(4);
        SpriteSlice slice{chunk.text()};
        while (slice.keys.size() < count) {
            SliceKey key{chunk.dword(), chunk.rect()};
            if ((flags & 1) != 0) key.center = chunk.rect();
            if ((flags & 2) != 0) key.pivot = chunk.point();
            slice.keys.push_back(key);
        }
        sprite_.timeline.slices.push_back(std::move(slice));
    }

    void read_tileset(Cursor& chunk) {
        const uint32_t id = chunk.dword();
        const uint32_t flags = chunk.dword();
        Sprite::Tiles tiles{.count = chunk.dword(), .zero_is_empty = (flags & 4) != 0};
        tiles.width = chunk.word();
        tiles.height = chunk.word();
        chunk.take(16);
        const std::string name = chunk.text();
        if ((flags & 1) != 0) chunk.take(8);
        if ((flags & 2) == 0) fail("the tileset '{}' is in another file; embed it in this one", name);
        const uint64_t pixels = uint64_t{tiles.count} * tiles.width * tiles.height;
        if (pixels > max_pixels - tile_pixels_) fail("its tilesets pass the limit of {} pixels", max_pixels);
        tile_pixels_ += pixels;
        if (pixels > 0) tiles.pixels = inflate_exactly(chunk.take(chunk.dword()), pixels * sprite_.pixel_bytes);
        sprite_.tilesets[id] = std::move(tiles);
    }

    /// Refuses a file that would take too long to draw, before any of it is drawn.
    void check_work() const {
        uint64_t pixels = 0;
        for (const Sprite::Frame& frame : sprite_.frames) {
            for (const auto& [index, cel] : frame.cels) {
                const Sprite::Layer& layer = sprite_.layers[index];
                if (!layer.shown) continue;
                const uint64_t own = static_cast<uint64_t>(cel.content.width) * cel.content.height;
                pixels += own;
                if (cel.content.tile_bytes != 0) {
                    if (!sprite_.tilesets.contains(layer.tileset)) fail("a tilemap's tileset is not in the file");
                    pixels += canvas_pixels();
                }
                for (int32_t group = layer.parent; sprite_.composes_groups && group >= 0;
                     group = sprite_.layers[group].parent)
                    pixels += canvas_pixels() / 8; // a group is drawn once for all of its cels
                if (own > max_pixels / 4 || pixels > 4 * max_pixels)
                    fail("its cels pass the limit of {} pixels, or {} for one; crop them, or split the file",
                         4 * max_pixels, max_pixels / 4);
            }
        }
    }

    Sprite sprite_;
    uint32_t flags_ = 0;
    std::vector<int32_t> open_groups_;
    bool has_new_palette_ = false;
    bool palette_is_own_ = false;
    uint64_t tile_pixels_ = 0;
};

} // namespace

bool is_aseprite(ByteView file) { return file.size() >= 6 && text_of(file).substr(4, 2) == "\xe0\xa5"; }

Sprite import_aseprite(ByteView file) {
    refuse_lfs_pointer(file);
    if (!is_aseprite(file))
        fail("it is {}; save it again in Aseprite", file.empty() ? "empty" : "not an Aseprite file");
    return Reader().read(Cursor(file));
}

} // namespace pipit::tools
