#pragma once

// What a package leaves out unless its game draws in 3D, loads textures or reads the player's files. The renderers and
// the platforms need these as well as the engine. A package defines them in engine/features.cpp, and link-time
// optimisation then drops the code of those that are false.

namespace pipit {

extern const bool with_3d;
extern const bool with_textures;
extern const bool with_player_files;
extern const bool with_loading; ///< Either of the last two.
/// False where every GPU takes DXT, or there is none.
extern const bool with_transcoder;
extern const bool with_png_images; ///< False if the pack's images are all plain.
/// False where every frame buffer has 32-bit pixels, and is not turned.
extern const bool with_odd_screens;
extern const bool with_reports; ///< Crash reports, which a game asks for in `game.toml`.
extern const bool with_matches; ///< The game calls `Match` or `Lobby`, so its platform offers a link.
extern const bool with_uploads; ///< game.toml has a DSN or `[statistics]`.

} // namespace pipit
