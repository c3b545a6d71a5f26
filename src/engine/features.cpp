#include "engine/features.hpp"

#include "formats/sound/vorbis.hpp"

namespace pipit::engine {

const void* feature_table(abi::InterfaceId id) { return id == abi::VorbisApi::id ? formats::vorbis_api() : nullptr; }

} // namespace pipit::engine
