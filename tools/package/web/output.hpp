#pragma once

#include "package/web/site.hpp"

namespace pipit::tools::web {

/// Puts `site` in a folder, in place of an earlier one. It fails, with nothing changed, rather than replace a file
/// that it did not write or that has been changed since.
void write_folder(const fs::path& folder, const Site& site);

/// Fails if `path` is taken by anything but an earlier zip of a game.
void write_zip(const fs::path& path, const Site& site);

} // namespace pipit::tools::web
