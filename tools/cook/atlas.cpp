#include "cook/atlas.hpp"

#include <algorithm>
#include <deque>
#include <tuple>

#define STB_RECT_PACK_IMPLEMENTATION
#define STBRP_STATIC
#include <stb/stb_rect_pack.h>

namespace pipit::tools {
namespace {

/// It points into itself, so it cannot move.
class Page {
public:
    Page() { stbrp_init_target(&packer_, abi::atlas_side, abi::atlas_side, nodes_, abi::atlas_side); }
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;

    bool place(abi::ImageInfo& image) {
        stbrp_rect rect{};
        rect.w = image.width;
        rect.h = image.height;
        if (!stbrp_pack_rects(&packer_, &rect, 1)) return false;
        image.x = rect.x;
        image.y = rect.y;
        return true;
    }

private:
    stbrp_context packer_{};
    stbrp_node nodes_[abi::atlas_side]{};
};

} // namespace

void place_on_pages(std::span<formats::PackEntry> entries) {
    std::vector<abi::ImageInfo*> images;
    for (formats::PackEntry& entry : entries) {
        if (entry.kind == abi::AssetKind::image && max(entry.image.width, entry.image.height) <= abi::atlas_side / 2)
            images.push_back(&entry.image);
    }
    // Tallest first packs best. The order is fixed here because the library's own sort is not stable.
    std::sort(images.begin(), images.end(), [](const abi::ImageInfo* a, const abi::ImageInfo* b) {
        return std::tuple(b->height, b->width, a) < std::tuple(a->height, a->width, b);
    });

    // Only the newest pages are tried, which keeps the time in step with the number of images.
    constexpr size_t open_pages = 8;
    std::deque<Page> pages;
    uint32_t first_open = 0;
    for (abi::ImageInfo* image : images) {
        size_t page = 0;
        while (page < pages.size() && !pages[page].place(*image)) ++page;
        if (page == pages.size()) pages.emplace_back().place(*image);
        image->page = first_open + static_cast<uint32_t>(page);
        if (pages.size() > open_pages) {
            pages.pop_front();
            ++first_open;
        }
    }
}

} // namespace pipit::tools
