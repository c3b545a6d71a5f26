#include "base/optional_parts.hpp"

namespace pipit {

const bool with_3d = true;
const bool with_textures = true;
const bool with_player_files = true;
const bool with_loading = true;
const bool with_transcoder = true;
const bool with_png_images = true;
const bool with_odd_screens = true;
const bool with_reports = true;
const bool with_matches = true;
const bool with_uploads = true;

} // namespace pipit
