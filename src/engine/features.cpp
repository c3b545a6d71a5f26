#include "engine/features.hpp"

#include "engine/loading/loading.hpp"
#include "engine/match/matches.hpp"
#include "engine/reports/reports.hpp"
#include "engine/uploads/uploads.hpp"
#include "formats/sound/vorbis.hpp"

// `pipit build` compiles this again, with false for what the game does not use.
#ifndef PIPIT_WITH_VORBIS
#define PIPIT_WITH_VORBIS true
#define PIPIT_WITH_SOUND true
#define PIPIT_WITH_SAVES true
#define PIPIT_WITH_REPLAYS true
#define PIPIT_WITH_ART_SIZES true
#define PIPIT_WITH_REPORTS true
#endif

// Only a package defines these here. The linker then has no need of the libraries' constants, and drops their
// functions, which are weak.
#ifdef PIPIT_WITH_TEXTURES
const bool pipit::with_3d = PIPIT_WITH_3D;
const bool pipit::with_textures = PIPIT_WITH_TEXTURES;
const bool pipit::with_transcoder = PIPIT_WITH_TRANSCODER;
const bool pipit::with_png_images = PIPIT_WITH_PNG_IMAGES;
const bool pipit::with_odd_screens = PIPIT_WITH_ODD_SCREENS;
const bool pipit::with_player_files = PIPIT_WITH_PLAYER_FILES;
const bool pipit::with_loading = PIPIT_WITH_TEXTURES || PIPIT_WITH_PLAYER_FILES;
const bool pipit::with_reports = PIPIT_WITH_REPORTS;
namespace pipit {
extern const bool with_tilt = PIPIT_WITH_TILT;
}
#if !PIPIT_WITH_REPORTS
auto pipit::engine::Reports::create(abi::Module*, const std::string&, const std::string&, Build)
    -> std::unique_ptr<Reports> {
    return nullptr;
}
extern "C" {
void* pipit_new_crashes(void* /*session*/, const void* /*setup*/) { return nullptr; }
void pipit_draw_apology(void* /*recorder*/, void* /*owner*/) {}
}
#endif
const bool pipit::with_matches = PIPIT_WITH_MATCHES;
#if !PIPIT_WITH_MATCHES
auto pipit::engine::Matches::create(Engine&) -> std::unique_ptr<Matches> { return nullptr; }
extern "C" void* pipit_new_udp() { return nullptr; }
#endif
#if !PIPIT_WITH_TEXTURES && !PIPIT_WITH_PLAYER_FILES
auto pipit::engine::Loading::create(abi::Module*, Assets&, const std::string&, bool) -> std::unique_ptr<Loading> {
    return nullptr;
}
// These leave out a Linux desktop's part too, whose package has no link-time optimisation.
extern "C" {
void* pipit_new_run_loading(void* /*run*/, bool /*headless*/, void* /*folder*/, void* /*cache*/) { return nullptr; }
void* pipit_new_desk_folder() { return nullptr; }
void* pipit_new_desk_cache() { return nullptr; }
}
#endif
#endif

#ifdef PIPIT_WITH_UPLOADS
const bool pipit::with_uploads = PIPIT_WITH_UPLOADS;
#if !PIPIT_WITH_UPLOADS
auto pipit::engine::Uploads::create(abi::Module*, const Assets&, const std::string&, bool) -> Uploads* {
    return nullptr;
}
extern "C" void* pipit_new_uplink() { return nullptr; }
#endif
#endif

namespace pipit::engine {

const bool with_sound = PIPIT_WITH_SOUND;
const bool with_saves = PIPIT_WITH_SAVES;
const bool with_replays = PIPIT_WITH_REPLAYS;
const bool with_recorder = with_replays || PIPIT_WITH_REPORTS;
const bool with_art_sizes = PIPIT_WITH_ART_SIZES;

const void* feature_table(abi::InterfaceId id) {
    if (PIPIT_WITH_VORBIS && id == abi::VorbisApi::id) return formats::vorbis_api();
    return nullptr;
}

} // namespace pipit::engine
