#include "package/web/output.hpp"

#include <algorithm>

#include "support/failure.hpp"
#include "support/text.hpp"

namespace pipit::tools::web {
namespace {

/// Lists what was written to its folder, with a line for each file: the hash of its contents, a space and its name.
constexpr char record_name[] = ".pipit-files";
constexpr size_t hash_digits = 16;

std::string line_for(const std::string& name, ByteView bytes) {
    return fmt::format("{:016x} {}", hash_bytes(bytes), name);
}

void write_record(const fs::path& folder, const Names& lines) {
    std::string text;
    for (const std::string& line : lines) text += line + '\n';
    write_file(folder / record_name, bytes_of(text));
}

} // namespace

void write_folder(const fs::path& folder, const Site& site) {
    if (fs::exists(folder) && !fs::is_directory(folder))
        fail("{}: it is a file; name a folder, or end the name with .zip", folder.string());
    const Names earlier = fs::exists(folder / record_name) ? split(read_text(folder / record_name), "\n") : Names{};
    Names lines;
    for (const ZipEntry& file : site) lines.push_back(line_for(file.name, file.bytes));
    const auto listed = [&folder](const Names& list, const std::string& name) {
        return fs::is_regular_file(folder / name) &&
               std::ranges::find(list, line_for(name, read_file(folder / name))) != list.end();
    };

    // With both in the record, a build that is cut short can be run again.
    const Names both = earlier + lines;
    for (const ZipEntry& file : site) {
        if (!fs::exists(folder / file.name) || listed(both, file.name)) continue;
        fail(
            "{}: this file is not as Pipit wrote it, so it is not replaced. Move it away; a page, manifest or icon of "
            "your own belongs in the game's folder web/",
            (folder / file.name).string());
    }
    fs::create_directories(folder);
    write_record(folder, both);
    for (const ZipEntry& file : site) {
        fs::create_directories((folder / file.name).parent_path());
        write_file(folder / file.name, file.bytes);
    }
    for (const std::string& name : list_files(folder)) {
        const auto named = [&name](const std::string& line) {
            return line.size() > hash_digits && line.substr(hash_digits + 1) == name;
        };
        if (std::ranges::any_of(earlier, named) && std::ranges::none_of(lines, named) && listed(earlier, name))
            fs::remove(folder / name);
    }
    write_record(folder, lines);
}

void write_zip(const fs::path& path, const Site& site) {
    if (fs::is_directory(path)) fail("{}: it is a folder; name a file", path.string());
    if (fs::exists(path) && !fs::is_empty(path)) {
        const std::vector<ZipEntry> there = read_zip(path);
        if (there.empty() || there.back().name != site.back().name)
            fail("{}: this zip is not as Pipit wrote it, so it is not replaced; name another", path.string());
    }
    if (path.has_parent_path()) fs::create_directories(path.parent_path());
    write_file(path, zipped(site));
}

} // namespace pipit::tools::web
