#include <pipit/textures.hpp>

namespace pipit {

using abi::TextureOrigin;
using abi::TexturesApi;

Textures::Textures(Context& ctx) : api_(abi::find<TexturesApi>(ctx.owner())) {}

Image Textures::from_assets(std::string_view path) { return load({.name = abi::array_of(path)}); }

Image Textures::from_folder(std::string_view path, FileRange range) {
    return load({.origin = TextureOrigin::folder, .name = abi::array_of(path), .range = range});
}

Image Textures::from_bytes(std::string_view name, std::span<const std::byte> bytes) {
    // The count has 32 bits, and more than the limit must still be refused.
    bytes = bytes.first(min<size_t>(bytes.size(), abi::max_read_size + 1));
    return load({.origin = TextureOrigin::bytes, .name = abi::array_of(name), .bytes = abi::array_of(bytes)});
}

void Textures::release(Image image) {
    if (api_) api_.call(&TexturesApi::release, image.id);
}

LoadState Textures::load_state(Image image) const {
    abi::Array<char> unused;
    return api_ ? api_.call(&TexturesApi::state, image.id, &unused) : LoadState::none;
}

std::string_view Textures::error(Image image) const {
    abi::Array<char> text;
    if (api_) api_.call(&TexturesApi::state, image.id, &text);
    return text_of(text);
}

LoadProgress Textures::progress() const {
    LoadProgress progress;
    if (api_) api_.call(&TexturesApi::progress, &progress);
    return progress;
}

Image Textures::load(const abi::TextureRequest& request) {
    return {api_ ? api_.call(&TexturesApi::load, &request) : 0};
}

} // namespace pipit
