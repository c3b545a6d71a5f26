#include "import/sources.hpp"

#include <hb.h>

#include <algorithm>

#include "formats/pack.hpp"
#include "import/image.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace pipit::tools {

std::string composed(std::string_view name) {
    std::u32string characters;
    while (!name.empty()) {
        const char32_t next = take_character(name).value_or('?');
        hb_codepoint_t both = 0;
        if (next >= 0x80 && !characters.empty() &&
            hb_unicode_compose(hb_unicode_funcs_get_default(), characters.back(), next, &both)) {
            characters.back() = both;
        } else {
            characters += next;
        }
    }
    std::string text;
    for (const char32_t character : characters) append_character(text, character);
    return text;
}

std::string SourceTree::resolve(const std::string& from, std::string_view reference) const {
    std::string slashed(reference);
    std::ranges::replace(slashed, '\\', '/');
    const fs::path whole = (absolute_ / from).parent_path() / slashed;
    return whole.lexically_normal().lexically_relative(absolute_).generic_string();
}

const SourceTree::Listing& SourceTree::list(const std::string& folder) {
    const std::lock_guard lock(mutex_);
    const auto [listing, added] = listings_.try_emplace(folder);
    if (!added) return listing->second;
    std::error_code unreadable;
    for (const fs::directory_entry& entry :
         fs::directory_iterator((absolute_ / folder).lexically_normal(), unreadable)) {
        const std::string name = entry.path().filename().string();
        listing->second.emplace(lower_case(composed(name)), name);
    }
    return listing->second;
}

std::string SourceTree::locate(const std::string& wanted) {
    std::string found;
    for (const std::string& part : split(wanted, "/")) {
        if (!found.empty()) found += '/';
        if (part == "..") {
            found += part;
            continue;
        }
        const Listing& listing = list(found);
        const std::string folded = lower_case(composed(part));
        auto [match, end] = listing.equal_range(folded);
        if (part.starts_with('*')) {
            end = listing.end();
            match = std::find_if(listing.begin(), end, [&](const auto& entry) {
                return entry.first.ends_with(folded.substr(1)) && !entry.first.starts_with('.');
            });
        } else if (std::distance(match, end) > 1) {
            match = std::find_if(match, end, [&](const auto& entry) { return entry.second == part; });
        }
        if (match == end) return {};
        found += match->second;
    }
    std::error_code absent;
    return fs::is_regular_file(path(found), absent) ? found : "";
}

std::string Sources::find(const std::string& wanted) {
    return dependencies.emplace_back(Dependency{wanted, tree.locate(wanted)}).found;
}

std::string Sources::require(const std::string& from, std::string_view reference, std::string_view what) {
    const std::string wanted = tree.resolve(from, reference);
    std::string found = find(wanted);
    if (found.empty())
        fail("the {} '{}' is missing: there is no file {}; put it there, or correct the path", what, reference,
             tree.path(wanted).string());
    return found;
}

Bytes Sources::read(const std::string& name) {
    const fs::path path = tree.path(name);
    if (std::error_code error; fs::file_size(path, error) > formats::max_pack_bytes && !error)
        fail("{}: it is over the limit of {} MiB for a file", path.string(), formats::max_pack_bytes >> 20);
    Bytes bytes = read_file(path);
    dependencies.push_back({name, name, hash_bytes(bytes)});
    return bytes;
}

ImageSize Sources::image_size(const std::string& name) {
    {
        const std::lock_guard lock(tree.mutex_);
        if (const auto known = tree.images_.find(name); known != tree.images_.end()) {
            dependencies.push_back({name, name, known->second.second});
            return known->second.first;
        }
    }
    const Bytes file = read(name);
    const Bitmap image = at_place(tree.path(name).string(), [&] { return import_image(file); });
    const std::lock_guard lock(tree.mutex_);
    return (tree.images_[name] = {{image.width, image.height}, dependencies.back().content}).first;
}

} // namespace pipit::tools
