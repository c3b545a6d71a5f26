#include "engine/audio/sound_system.hpp"

namespace pipit::engine {

SoundSystem::SoundSystem(abi::Module* host, const Assets& assets, const abi::VorbisApi* vorbis)
    : assets_(assets),
      focus_(abi::find<abi::AudioFocusApi>(host)),
      bank_(assets.pack(), vorbis, abi::log_of(host)),
      playback_(bank_, assets.settings().tick_rate) {}

void SoundSystem::prepare() {
    while (prepared_ < assets_.requested_sounds().size()) bank_.find(assets_.requested_sounds()[prepared_++]);
}

void SoundSystem::follow(const Voices& voices) {
    playback_.follow(voices);
    if (std::exchange(claimed_, voices.own_music()) != voices.own_music() && focus_)
        focus_.call(&abi::AudioFocusApi::claim, claimed_);
}

} // namespace pipit::engine
