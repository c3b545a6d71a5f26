#include <pipit/assets.hpp>

namespace pipit {

uint32_t Assets::request(abi::AssetKind kind, std::string_view path) const {
    return api_.call(&abi::AssetsApi::request, kind, path.data(), static_cast<uint32_t>(path.size()));
}

std::span<const std::byte> Assets::file(std::string_view path) const {
    abi::Bytes bytes;
    api_.call(&abi::AssetsApi::file, request(abi::AssetKind::file, path), &bytes);
    return bytes.span();
}

std::span<const std::byte> Assets::cooked(abi::AssetKind kind, uint32_t id) const {
    abi::Bytes bytes;
    if (api_.has(&abi::AssetsApi::cooked)) api_.call(&abi::AssetsApi::cooked, kind, id, &bytes);
    return bytes.span();
}

abi::ImageInfo Assets::describe(Image image) const {
    abi::ImageInfo info;
    if (const uint32_t index = image.id ^ abi::frame_texture_bit; frame_textures_ && index < frame_textures_->size()) {
        const abi::FrameTexture& texture = (*frame_textures_)[index];
        info = {.width = texture.width, .height = texture.height, .density = texture.density};
    } else if (image && image.id < abi::frame_texture_bit) {
        api_.call(&abi::AssetsApi::image, image.id, &info);
    }
    return info;
}

Vec2 Assets::look_up_size(Image image) const {
    const abi::ImageInfo info = describe(image);
    const Vec2 units = Vec2{static_cast<float>(info.width), static_cast<float>(info.height)} / info.density;
    if (info.page != abi::ImageInfo::own_page) { // Any other may be a target, a surface or a texture, which can change.
        measured_ = image;
        measured_size_ = units;
    }
    return units;
}

} // namespace pipit
