#pragma once

#include <span>
#include <string_view>

#include <pipit/abi/assets.hpp>
#include <pipit/abi/draw.hpp>
#include <pipit/base/buffer.hpp>
#include <pipit/text.hpp>

namespace pipit {

class Map;
struct Sheet;

/// The files in the game's `assets/` folder, by their paths within it. No answer depends on the screen.
/// A missing file logs an error once, and gives a placeholder.
class Assets {
public:
    explicit Assets(abi::Ref<abi::AssetsApi> api) : api_(api) {}

    /// A PNG or JPEG file.
    [[nodiscard]] Image image(std::string_view path) const { return {request(abi::AssetKind::image, path)}; }
    /// A TrueType file.
    [[nodiscard]] Font font(std::string_view path) const { return {request(abi::AssetKind::font, path)}; }
    /// A WAV, Ogg, FLAC, MP3 or .synth file. A missing one is silent.
    [[nodiscard]] Sound sound(std::string_view path) const { return {request(abi::AssetKind::sound, path)}; }
    /// An Aseprite file, or a JSON sheet that Aseprite exported. It needs `<pipit/sheet.hpp>`.
    [[nodiscard]] Sheet sheet(std::string_view path) const;
    /// A Tiled map, as it was saved. It needs `<pipit/map.hpp>`.
    [[nodiscard]] Map map(std::string_view path) const;
    /// The bytes of any other file. They last as long as the game, but are not state.
    [[nodiscard]] std::span<const std::byte> file(std::string_view path) const;

    /// The size of an image, in canvas units. A target's or a surface's image has one only while its frame is drawn.
    [[nodiscard]] Vec2 size(Image image) const { return image == measured_ ? measured_size_ : look_up_size(image); }
    /// The width of the widest line and the height of all lines, as `Canvas::text` sets them.
    [[nodiscard]] Vec2 measure(std::string_view text, const TextStyle& style = {}) const;

    /// For the kit's own loaders: the id of an asset, after logging an error if it is missing or of another kind.
    [[nodiscard]] uint32_t request(abi::AssetKind kind, std::string_view path) const;
    /// For the kit's own loaders: what the cooker made of an asset, or no bytes. They have no alignment.
    [[nodiscard]] std::span<const std::byte> cooked(abi::AssetKind kind, uint32_t id) const;
    /// For the kit's own loaders: the engine's table, which lasts as long as the game.
    [[nodiscard]] abi::Ref<abi::AssetsApi> api() const { return api_; }

private:
    friend class Canvas;

    [[nodiscard]] abi::ImageInfo describe(Image image) const;
    [[nodiscard]] Vec2 look_up_size(Image image) const;

    abi::Ref<abi::AssetsApi> api_;
    const Buffer<abi::FrameTexture>* frame_textures_ = nullptr; // a canvas's
    // A crowd asks of one image again and again.
    mutable Image measured_;
    mutable Vec2 measured_size_;
};

} // namespace pipit
