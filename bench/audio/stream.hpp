#pragma once

#include "benchmark.hpp"

namespace pipit::bench {

/// The paddle game's music as 44.1 kHz stereo Vorbis, a tick at a time. It also prints what synthesising it costs.
[[nodiscard]] Match stream_music();

} // namespace pipit::bench
