#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include <pipit/abi/assets.hpp>
#include <pipit/base/geometry.hpp>
#include <pipit/base/hash.hpp>

#include "formats/font.hpp"

namespace pipit::test {

/// Premultiplied pixels, in rows with no gap between them.
struct Picture {
    int32_t width = 0;
    int32_t height = 0;
    std::vector<Pixel> pixels;

    Picture() = default;
    Picture(int32_t across, int32_t down, Pixel fill = 0)
        : width(across), height(down), pixels(static_cast<size_t>(across) * down, fill) {}

    bool operator==(const Picture&) const = default;
    Pixel& at(int32_t x, int32_t y) { return pixels[static_cast<size_t>(y) * width + x]; }
    [[nodiscard]] Pixel at(int32_t x, int32_t y) const { return pixels[static_cast<size_t>(y) * width + x]; }
};

/// Assets with no pack behind them, for driving a renderer or a canvas on its own. As a module, it is their owner.
class MemoryAssets : public abi::Module {
public:
    struct Image {
        Picture picture;
        abi::ImageInfo info;
    };

    formats::Font font; ///< Serves for every font id.
    std::map<uint32_t, Image> images;
    std::map<uint32_t, std::vector<std::byte>> cooked; ///< Sheets, maps and strings, by id.

    MemoryAssets()
        : Module{[](Module* self, abi::InterfaceId id, abi::Interface* out) {
              if (id == abi::AssetsApi::id) *out = static_cast<MemoryAssets*>(self)->api();
          }} {}

    /// Returns its id. Small images are put on shelves in atlas pages, as the cooker would place them.
    uint32_t add(Picture picture, float density = 1) {
        abi::ImageInfo info{picture.width, picture.height, density};
        if (max(info.width, info.height) <= abi::atlas_side / 2) {
            if (shelf_.right + info.width > abi::atlas_side) shelf_ = {0, shelf_.bottom, 0, shelf_.bottom};
            if (shelf_.top + info.height > abi::atlas_side) {
                shelf_ = {};
                ++page_;
            }
            info.page = page_;
            info.x = shelf_.right;
            info.y = shelf_.top;
            shelf_.right += info.width;
            shelf_.bottom = max(shelf_.bottom, shelf_.top + info.height);
        }
        const uint32_t id = static_cast<uint32_t>(scramble(images.size() + 1) >> 33) | 1;
        images[id] = {std::move(picture), info};
        return id;
    }

    [[nodiscard]] abi::Ref<abi::AssetsApi> api() {
        static constexpr abi::AssetsApi table{
            .request = [](void*, abi::AssetKind, const char* path, uint32_t size) { return name_id({path, size}); },
            .image = abi::thunk<&MemoryAssets::describe>,
            .read_image = abi::thunk<&MemoryAssets::read>,
            .font = abi::thunk<&MemoryAssets::font_info>,
            .fallback_fonts = [](void*, abi::Array<uint32_t>* out) { *out = {}; },
            .missing_glyph = [](void*, uint32_t) {},
            .file = [](void*, uint32_t, abi::Bytes* out) { *out = {}; },
            .cooked = abi::thunk<&MemoryAssets::read_cooked>};
        return {&table, this};
    }

private:
    void describe(uint32_t id, abi::ImageInfo* out) const { *out = images.at(id).info; }
    void read(uint32_t id, Pixel* pixels, int32_t stride) const {
        const Picture& picture = images.at(id).picture;
        for (int32_t y = 0; y < picture.height; ++y) {
            std::copy_n(&picture.pixels[y * picture.width], picture.width, pixels + y * stride);
        }
    }
    void read_cooked(abi::AssetKind, uint32_t id, abi::Bytes* out) const {
        *out = cooked.contains(id) ? abi::array_of(cooked.at(id)) : abi::Bytes{};
    }
    const abi::FontInfo* font_info(uint32_t) { return &(font_info_ = font.info()); }

    abi::FontInfo font_info_{};
    PixelRect shelf_;
    uint32_t page_ = 0;
};

} // namespace pipit::test
