#pragma once

// The synthesiser. Its data is a `Score` written by `Archive`, and it gives the same samples on every CPU.

#include "formats/sound/score.hpp"
#include "formats/sound/sound.hpp"

namespace pipit::formats {

/// How many notes can sound at once. An echo is two more notes.
inline constexpr size_t max_synth_notes = 96;

/// The length of the longest part.
[[nodiscard]] double score_seconds(const Score& score);
/// A cooked sound that loops at the end of the longest part. Played once, it lasts until its last note dies away.
[[nodiscard]] std::vector<std::byte> write_synth(Score score);
[[nodiscard]] std::unique_ptr<SoundDecoder> open_synth(const CookedSound& sound);

} // namespace pipit::formats
