#include "cook/plain_images.hpp"

#include <unordered_map>

#include "formats/pack_image.hpp"
#include "import/compression.hpp"
#include "import/image.hpp"

namespace pipit::tools {
namespace {

/// Plain images take more room once they are installed.
constexpr int64_t most_pixels = 1 << 18;
/// The least that the PNG decoder adds to a download.
constexpr uint64_t decoder_size = 4000;

Bytes encode_plain(const Bitmap& image) {
    std::vector<Color> palette;
    std::unordered_map<uint32_t, std::byte> places;
    Bytes pixels;
    for (const Color color : image.colors) {
        const auto [place, added] = places.try_emplace(std::bit_cast<uint32_t>(color), std::byte(palette.size()));
        if (added) palette.push_back(color);
        if (palette.size() > formats::max_palette_size) break;
        pixels.push_back(place->second);
    }
    const bool indexed = pixels.size() == image.colors.size();
    Bytes blob = archived(static_cast<uint16_t>(indexed ? palette.size() : 0));
    const ByteView colors = std::as_bytes(std::span(indexed ? palette : image.colors));
    blob.insert(blob.end(), colors.begin(), colors.end());
    if (indexed) blob.insert(blob.end(), pixels.begin(), pixels.end());
    return blob;
}

} // namespace

std::vector<Bytes> make_images_plain(std::span<formats::PackEntry> entries) {
    std::vector<formats::PackEntry*> images;
    int64_t pixels = 0;
    for (formats::PackEntry& entry : entries) {
        if (entry.kind != abi::AssetKind::image) continue;
        images.push_back(&entry);
        pixels += int64_t{entry.image.width} * entry.image.height;
    }
    if (pixels > most_pixels) return {};

    std::vector<Bytes> blobs;
    uint64_t as_png = decoder_size;
    uint64_t as_plain = 0;
    for (const formats::PackEntry* image : images) {
        as_png += image->blob.size();
        as_plain += gzipped_size(blobs.emplace_back(encode_plain(import_png(image->blob))));
        if (as_plain > as_png) return {};
    }
    for (size_t i = 0; i < images.size(); ++i) images[i]->blob = blobs[i];
    return blobs;
}

} // namespace pipit::tools
