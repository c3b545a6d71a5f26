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

Vec2 Assets::size(Image image) const {
    if (!image) return {};
    abi::ImageInfo info;
    api_.call(&abi::AssetsApi::image, image.id, &info);
    return Vec2{static_cast<float>(info.width), static_cast<float>(info.height)} / info.density;
}

} // namespace pipit
