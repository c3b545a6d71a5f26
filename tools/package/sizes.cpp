#include "package/sizes.hpp"

#include <algorithm>

#include "cook/asset_list.hpp"
#include "formats/pack.hpp"
#include "import/compression.hpp"
#include "package/notices.hpp"
#include "support/failure.hpp"

namespace pipit::tools {

void print_sizes(const Linker& linker, uint64_t download, uint64_t code, std::string_view rest, uint32_t copies) {
    constexpr size_t most_assets = 6;
    const auto print = [](uint64_t size, std::string_view what) {
        fmt::print(stderr, "{:9.1f} KB  {}\n", static_cast<double>(size) / 1000, what);
    };
    const Bytes bytes = read_file(linker.game().pack);
    const uint64_t assets = gzipped_size(bytes) * copies;
    const uint64_t licences = gzipped_size(bytes_of(notices(linker.sdk()))) * copies;
    print(download, "to download, compressed, of which:");
    print(code - std::min(code, assets + licences), "code");
    print(assets, "assets, the largest being:");

    const Result<formats::Pack> pack = formats::Pack::open(bytes);
    std::vector<std::pair<uint64_t, std::string>> largest;
    const auto add = [&](uint32_t id, const std::string& name) {
        if (const formats::PackEntry* entry = pack ? pack->find(id) : nullptr)
            largest.emplace_back(gzipped_size(entry->blob) * copies, name);
    };
    add(0, "the default font");
    for (const AssetFile& asset : list_assets(linker.project().path("assets"))) add(name_id(asset.name), asset.name);
    std::ranges::sort(largest, std::greater());
    largest.resize(std::min(largest.size(), most_assets));
    for (const auto& [size, name] : largest) print(size, "  " + name);
    print(licences, "licence notices");
    if (!rest.empty()) print(download - std::min(download, code), rest);
}

} // namespace pipit::tools
