#pragma once

// The files that an asset refers to. Each has a name: its path from a root folder, with '/' between folders.

#include <map>
#include <mutex>
#include <optional>

#include "support/files.hpp"

namespace pipit::tools {

/// Joins letters to their accents, as an editor types them. macOS often stores them apart.
[[nodiscard]] std::string composed(std::string_view name);

/// A file that an asset looked for. The asset is cooked again if the answer changes.
struct Dependency {
    std::string wanted;
    std::string found;    ///< As the disk spells it, or empty.
    uint64_t content = 0; ///< Its hash, if it was read.

    auto operator<=>(const Dependency&) const = default;
    void state(Archive& archive) { archive(wanted, found, content); }
};

struct ImageSize {
    int32_t width = 0;
    int32_t height = 0;
};

/// A root folder, and what has been learnt of the files around it. Threads may share it.
class SourceTree {
public:
    explicit SourceTree(fs::path root)
        : root_(std::move(root)), absolute_(fs::absolute(root_ / "").lexically_normal()) {}

    /// The path to open, and to show in messages.
    [[nodiscard]] fs::path path(const std::string& name) const { return (root_ / name).lexically_normal(); }
    /// The name that a path, written in the file `from`, stands for. It may have backslashes.
    [[nodiscard]] std::string resolve(const std::string& from, std::string_view reference) const;
    /// A file's name as the disk spells it, or nothing. Each part may be in the wrong case, on every system, unless
    /// that leaves a choice. A last part such as `*.txt` takes the first file with that ending.
    [[nodiscard]] std::string locate(const std::string& wanted);

private:
    friend class Sources;
    /// A folder's entries, by their names in lower case.
    using Listing = std::multimap<std::string, std::string>;

    const Listing& list(const std::string& folder);

    fs::path root_;
    fs::path absolute_;
    std::mutex mutex_;
    std::map<std::string, Listing> listings_;
    std::map<std::string, std::pair<ImageSize, uint64_t>> images_; ///< With their hashes.
};

/// Finds and reads files for one asset, and notes what it thereby depends on.
class Sources {
public:
    explicit Sources(SourceTree& files) : tree(files) {}

    /// `SourceTree::locate`.
    [[nodiscard]] std::string find(const std::string& wanted);
    /// The name of a file that `from` refers to. If there is none, it fails, calling the file a `what`.
    [[nodiscard]] std::string require(const std::string& from, std::string_view reference, std::string_view what);
    /// The bytes of a file that was found.
    [[nodiscard]] Bytes read(const std::string& name);
    /// The size of an image that was found. It is decoded once, however many assets ask.
    [[nodiscard]] ImageSize image_size(const std::string& name);

    SourceTree& tree;
    std::vector<Dependency> dependencies;
};

} // namespace pipit::tools
