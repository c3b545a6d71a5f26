#pragma once

#include <pipit/abi/assets.hpp>

#include "support/files.hpp"

namespace pipit::tools {

struct AssetFile {
    std::string name; ///< What the game asks for.
    fs::path path;
    abi::AssetKind kind = abi::AssetKind::file;
};

/// What a file's suffix says that it is. A JSON or XML file is raw until its contents say otherwise.
[[nodiscard]] abi::AssetKind kind_of(const fs::path& path);

/// The assets in `folder`, sorted by name. It refuses names that would not behave the same on every system, and names
/// that share an id.
[[nodiscard]] std::vector<AssetFile> list_assets(const fs::path& folder);

} // namespace pipit::tools
