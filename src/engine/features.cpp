#include "engine/features.hpp"

#include "formats/sound/vorbis.hpp"

// `pipit build` compiles this again, with false for what the game does not use.
#ifndef PIPIT_WITH_VORBIS
#define PIPIT_WITH_VORBIS true
#endif

namespace pipit::engine {

const void* feature_table(abi::InterfaceId id) {
    if (PIPIT_WITH_VORBIS && id == abi::VorbisApi::id) return formats::vorbis_api();
    return nullptr;
}

} // namespace pipit::engine
