#include "render/soft/texture_cache.hpp"

namespace pipit::soft {
namespace {

/// A texture that blinks is kept this long, unless idle textures take more than `idle_budget` together.
constexpr uint64_t idle_frames = 120;
constexpr size_t idle_budget = 8 << 20;

/// The table has no room for key 0.
uint64_t table_key(const abi::FrameTexture& texture) { return texture.key != 0 ? texture.key : UINT64_MAX; }

bool same_picture(const abi::FrameTexture& a, const abi::FrameTexture& b) {
    return a.version == b.version && a.width == b.width && a.height == b.height && a.density == b.density;
}

} // namespace

const Texture* TextureCache::load(uint32_t image) {
    if (image == 0) return nullptr;
    abi::ImageInfo info;
    assets_.call(&abi::AssetsApi::image, image, &info);
    TextureStore& store = *loaded_.emplace_back(std::make_unique<TextureStore>());
    Pixel* pixels = store.reset(info.width, info.height, info.density);
    assets_.call(&abi::AssetsApi::read_image, image, pixels, store.texture().stride);
    store.analyse();
    loaded_bytes_ += store.bytes();
    return by_id_.insert(image, &store.texture());
}

bool TextureCache::holds(const abi::FrameTexture& texture) const {
    Made* const* made = by_key_.find(table_key(texture));
    return made && (*made)->filled && same_picture((*made)->description, texture);
}

void TextureCache::begin_frame(const abi::DrawList& list) {
    ++frames_;
    frame_.clear();
    for (const abi::FrameTexture& texture : list.textures) {
        Made* const* known = by_key_.find(table_key(texture));
        Made& made =
            known ? **known : *by_key_.insert(table_key(texture), made_.emplace_back(std::make_unique<Made>()).get());
        made.filled = made.filled && same_picture(made.description, texture);
        made.description = texture;
        made.last_frame = frames_;
        frame_.push_back(&made);
        if (texture.first_pixel == abi::FrameTexture::no_pixels) continue;

        Pixel* rows = made.store.reset(texture.width, texture.height, texture.density);
        for (int32_t y = 0; y < texture.height; ++y) {
            std::copy_n(&list.pixels[texture.first_pixel + y * texture.width], texture.width,
                        rows + y * made.store.texture().stride);
        }
        made.store.find_opacity();
        made.filled = true;
    }
    drop_idle();
}

void TextureCache::drop_idle() {
    size_t idle_bytes = 0;
    const size_t dropped = std::erase_if(made_, [&](const std::unique_ptr<Made>& made) {
        if (made->last_frame == frames_) return false;
        idle_bytes += made->store.bytes();
        return frames_ - made->last_frame > idle_frames || idle_bytes > idle_budget;
    });
    if (dropped == 0) return;
    by_key_.clear();
    for (const auto& made : made_) by_key_.insert(table_key(made->description), made.get());
}

Pixel* TextureCache::begin_pass(uint32_t index, int32_t& stride) {
    Made& made = *frame_[index];
    made.filled = false;
    Pixel* pixels = made.store.reset(made.description.width, made.description.height, made.description.density);
    stride = made.store.texture().stride;
    return pixels;
}

void TextureCache::end_pass(uint32_t index, bool opaque) {
    frame_[index]->store.set_opaque(opaque);
    frame_[index]->filled = true;
}

size_t TextureCache::bytes() const {
    size_t total = loaded_bytes_;
    for (const auto& made : made_) total += made->store.bytes();
    return total;
}

} // namespace pipit::soft
