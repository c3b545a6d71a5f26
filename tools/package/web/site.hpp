#pragma once

#include "package/linker.hpp"
#include "support/zip.hpp"

namespace pipit::tools::web {

/// The files that make a game's page, with index.html first.
using Site = std::vector<ZipEntry>;

struct SiteOptions {
    /// For players: it starts offline and has no symbols. Otherwise a reload always gets the latest build.
    bool release = true;
    std::string renderer; ///< Empty for the best.
    std::optional<uint64_t> seed;
};

inline constexpr char script_name[] = "game.js";
inline constexpr char notices_name[] = "NOTICES.txt";

[[nodiscard]] Site make_site(const Linker& linker, const SiteOptions& options);

} // namespace pipit::tools::web
