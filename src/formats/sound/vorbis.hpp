#pragma once

#include <pipit/abi/audio.hpp>

namespace pipit::formats {

/// Nothing else refers to the decoder. A package with no Vorbis sound has another of these in base/optional_parts.cpp,
/// which gives null.
extern "C" const abi::VorbisApi* pipit_vorbis_api();

} // namespace pipit::formats
