// `pipit build` compiles this again for each game, with PIPIT_PACKAGE and a value for each part. It includes no other
// header, so that takes no time.

#include "base/optional_parts.hpp"

#ifdef PIPIT_PACKAGE
#define PIPIT_WITH(part) PIPIT_WITH_##part
#else
#define PIPIT_WITH(part) true
#endif

namespace pipit {

const bool with_3d = PIPIT_WITH(3D);
const bool with_textures = PIPIT_WITH(TEXTURES);
const bool with_player_files = PIPIT_WITH(PLAYER_FILES);
const bool with_loading = with_textures || with_player_files;
const bool with_transcoder = PIPIT_WITH(TRANSCODER);
const bool with_png_images = PIPIT_WITH(PNG_IMAGES);
const bool with_art_sizes = PIPIT_WITH(ART_SIZES);
const bool with_odd_screens = PIPIT_WITH(ODD_SCREENS);
const bool with_sound = PIPIT_WITH(SOUND);
const bool with_saves = PIPIT_WITH(SAVES);
const bool with_replays = PIPIT_WITH(REPLAYS);
const bool with_reports = PIPIT_WITH(REPORTS);
const bool with_recorder = with_replays || with_reports;
const bool with_matches = PIPIT_WITH(MATCHES);
const bool with_uploads = PIPIT_WITH(UPLOADS);
#ifdef PIPIT_PACKAGE
extern const bool with_tilt = PIPIT_WITH(TILT); // Android's own.
#endif

} // namespace pipit

// These take the place of the libraries' weak ones, so that even without link-time optimisation their parts are left
// out. WebAssembly needs each to have as many parameters as the real one.
extern "C" {
#if !PIPIT_WITH(3D)
void* pipit_new_gles_painter(void* /*host*/) { return nullptr; }
void* pipit_new_soft_painter(void* /*host*/) { return nullptr; }
#endif

#if !PIPIT_WITH(TEXTURES) && !PIPIT_WITH(PLAYER_FILES)
void* pipit_new_loading(void* /*host*/, void* /*assets*/, void* /*game*/, bool /*replaying*/) { return nullptr; }
void* pipit_new_run_loading(void* /*run*/, bool /*headless*/, void* /*folder*/, void* /*cache*/) { return nullptr; }
void* pipit_new_desk_folder() { return nullptr; }
void* pipit_new_desk_cache() { return nullptr; }
#endif

#if !PIPIT_WITH(VORBIS)
void* pipit_vorbis_api() { return nullptr; }
#endif

#if !PIPIT_WITH(REPORTS)
void* pipit_new_reports(void* /*host*/, void* /*game*/, void* /*folder*/, void* /*build*/) { return nullptr; }
void* pipit_new_crashes(void* /*session*/, void* /*setup*/) { return nullptr; }
void pipit_draw_apology(void* /*recorder*/, void* /*owner*/) {}
#endif

#if !PIPIT_WITH(MATCHES)
void* pipit_new_matches(void* /*engine*/) { return nullptr; }
void* pipit_new_udp() { return nullptr; }
#endif

#if !PIPIT_WITH(UPLOADS)
void* pipit_new_uploads(void* /*host*/, void* /*assets*/, void* /*game*/, bool /*replaying*/) { return nullptr; }
void* pipit_new_uplink() { return nullptr; }
#endif
}
