#pragma once

#include <pipit/abi/audio.hpp>

namespace pipit::formats {

/// Nothing else refers to the Vorbis decoder, so a program that does not call this does not link it.
[[nodiscard]] const abi::VorbisApi* vorbis_api();

} // namespace pipit::formats
