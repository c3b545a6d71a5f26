#include "cook/art_sizes.hpp"

#include <algorithm>

#include "formats/art_sizes.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

size_t stem_size(const std::string& name) { return name.size() - fs::path(name).extension().string().size(); }

int32_t factor_of(const SizedArt& art) { return std::max(split_size(art.name).factor, 1); }

} // namespace

SizedName split_size(const std::string& name) {
    const size_t end = stem_size(name);
    if (end < 3 || name[end - 3] != '@' || (name[end - 1] != 'x' && name[end - 1] != 'X')) return {name};
    const int32_t factor = name[end - 2] - '0';
    if (factor < 1 || factor > max_art_factor) return {name};
    return {name.substr(0, end - 3) + name.substr(end), factor};
}

std::string with_size(const std::string& plain, int32_t factor) {
    return std::string(plain).insert(stem_size(plain), fmt::format("@{}x", factor));
}

void check_same_units(const SizedArt& smaller, const SizedArt& larger) {
    const int32_t from = factor_of(smaller);
    const int32_t to = factor_of(larger);
    if (smaller.size.width * to == larger.size.width * from && smaller.size.height * to == larger.size.height * from)
        return;
    const double ratio = static_cast<double>(to) / from;
    fail("{}: it is {}x{}, but {} is {}x{}, so it must be {:g}x{:g}; export it at that size, or rename it",
         larger.place, larger.size.width, larger.size.height, smaller.place, smaller.size.width, smaller.size.height,
         smaller.size.width * ratio, smaller.size.height * ratio);
}

Bytes list_art_sizes(std::span<const SizedArt> images) {
    std::map<std::string, std::map<int32_t, const SizedArt*>> families;
    for (const SizedArt& image : images) {
        const SizedName name = split_size(image.name);
        families[lower_case(name.plain)][name.factor] = &image;
    }
    std::vector<formats::ArtSize> sizes;
    for (auto& [folded, family] : families) {
        if (family.contains(0)) family.erase(1); // `hero.png` comes before `hero@1x.png`.
        if (family.rbegin()->first == 0) continue;
        const SizedArt& smallest = *family.begin()->second;
        for (const auto& [factor, image] : family) {
            check_same_units(smallest, *image);
            sizes.push_back({name_id(split_size(smallest.name).plain), static_cast<uint32_t>(factor_of(*image)),
                             name_id(image->name)});
        }
    }
    std::ranges::sort(sizes, {}, [](const formats::ArtSize& size) { return std::pair(size.name, size.factor); });
    const ByteView bytes = std::as_bytes(std::span(sizes));
    return {bytes.begin(), bytes.end()};
}

} // namespace pipit::tools
