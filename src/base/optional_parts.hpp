#pragma once

// The parts of the runtime that a package can do without. Where one is false, link-time optimisation drops its code.

namespace pipit {

extern const bool with_3d;
extern const bool with_textures;
extern const bool with_player_files;
extern const bool with_loading; ///< Either of the last two.
/// False where every GPU takes DXT, or there is none.
extern const bool with_transcoder;
extern const bool with_png_images; ///< False if the pack's images are all plain.
extern const bool with_art_sizes;  ///< False if each of them has one size.
/// False where every frame buffer has 32-bit pixels, and is not turned.
extern const bool with_odd_screens;
extern const bool with_sound;    ///< False if the pack has none.
extern const bool with_saves;    ///< False if the game has no id, and so cannot save.
extern const bool with_replays;  ///< Recording, replaying and verifying, which only the simulator asks for.
extern const bool with_recorder; ///< Recording alone, which crash reports need too.
extern const bool with_reports;  ///< Crash reports, which a game asks for in `game.toml`.
extern const bool with_matches;  ///< The game calls `Match` or `Lobby`, so its platform offers a link.
extern const bool with_uploads;  ///< game.toml has a DSN or `[statistics]`.

} // namespace pipit
