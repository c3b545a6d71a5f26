#pragma once

#include "commands/launch.hpp"

namespace pipit::tools {

/// The optional parts of the runtime that a game uses.
struct Features {
    bool sound = false;
    bool vorbis = false;
    bool saves = false;
    bool art_sizes = false;
    bool three_d = false;
    bool textures = false;
    bool transcoder = false;
    bool png_images = false;
    bool odd_screens = false;
    bool player_files = false;
    bool reports = false;
    bool matches = false;
    bool uploads = false;
    bool tilt = false;

    /// Finds them from the game's settings, its pack, and what its objects and static libraries call.
    [[nodiscard]] static Features of(const Project& project, const Sdk& sdk, const BuiltGame& game);
    /// The flags with which src/base/optional_parts.cpp lists only these.
    [[nodiscard]] Command flags() const;
};

} // namespace pipit::tools
