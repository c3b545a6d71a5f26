#pragma once

#include "import/sound.hpp"

namespace pipit::tools {

enum class SoundQuality : uint8_t { low, medium, high, lossless };

/// A sound that fits in this is ADPCM. Vorbis has 4 KB of tables in each file, and a decoder to download.
inline constexpr uint64_t largest_adpcm_bytes = 24'000;

/// A sound as the pack holds it. The message does not name the file.
[[nodiscard]] Bytes cook_sound(Recording sound, SoundQuality quality);

/// An Ogg Vorbis file, which is the same bytes each time. `quality` is from -0.1 to 1.
[[nodiscard]] Bytes encode_vorbis(const Recording& sound, float quality);

} // namespace pipit::tools
