#pragma once

#include "import/image.hpp"
#include "project/project.hpp"

namespace pipit::tools {

/// The game's icon as its author drew it, or else the default one.
[[nodiscard]] Bitmap load_icon(const Project& project);

/// A square of `side` pixels, clear or filled with `background`, with `icon` fitted into the middle `share` of it.
/// Small art grows by whole pixels, so that it stays sharp and compresses well.
[[nodiscard]] Bitmap draw_icon(const Bitmap& icon, int32_t side, float share = 1, std::optional<Color> background = {});

} // namespace pipit::tools
