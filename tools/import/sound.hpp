#pragma once

#include "formats/sound/sound.hpp"
#include "support/files.hpp"

namespace pipit::tools {

/// A sound as its file has it.
struct Recording {
    uint32_t rate = 0;
    uint32_t channels = 0;
    std::vector<float> samples; ///< Frame after frame. Full scale is 1.
    uint32_t bits = 0;          ///< 16 or 24 if whole numbers of that size hold the samples exactly, and otherwise 0.
    uint32_t loop_start = 0;
    uint32_t loop_end = 0; ///< 0 if the file names no loop.

    [[nodiscard]] size_t frames() const { return samples.size() / channels; }
};

/// Decodes a WAV, AIFF, Ogg Vorbis, Opus, FLAC or MP3 file, whichever its bytes say it is. The message does not name
/// the file.
[[nodiscard]] Recording import_sound(ByteView file);
/// What the runtime makes of a cooked sound.
[[nodiscard]] Recording decode_cooked(ByteView blob);
/// A WAV file that holds exactly these samples.
[[nodiscard]] Bytes encode_wav(const Recording& sound);

} // namespace pipit::tools
