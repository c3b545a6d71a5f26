#pragma once

#include "formats/pack.hpp"
#include "support/files.hpp"

namespace pipit::tools {

/// If a game has so little art that it downloads sooner without a PNG decoder, makes all its images plain, as
/// formats/pack_image.hpp has it. The result holds their new blobs.
[[nodiscard]] std::vector<Bytes> make_images_plain(std::span<formats::PackEntry> entries);

} // namespace pipit::tools
