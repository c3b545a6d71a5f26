#include "engine/audio/sound_system.hpp"

#include <algorithm>

#include "base/optional_parts.hpp"

namespace pipit::engine {

SoundSystem::SoundSystem(abi::Module* host, const Assets& assets, const abi::VorbisApi* vorbis)
    : assets_(assets),
      focus_(abi::find<abi::AudioFocusApi>(host)),
      bank_(assets.pack(), vorbis, abi::log_of(host)),
      playback_(bank_, assets.settings().tick_rate) {}

abi::Ref<abi::MixerApi> SoundSystem::mixer() {
    static constexpr abi::MixerApi silence{
        .pull = [](void*, float* out, uint32_t frames) { std::fill_n(out, 2 * frames, 0); }, .reopen = [](void*) {}};
    return with_sound ? playback_.mixer().api() : abi::Ref<abi::MixerApi>{&silence, this};
}

void SoundSystem::suspend() {
    if (with_sound) playback_.suspend();
}

void SoundSystem::prepare() {
    while (prepared_ < assets_.requested_sounds().size()) bank_.find(assets_.requested_sounds()[prepared_++]);
}

void SoundSystem::follow(const Voices& voices) {
    if (with_sound) playback_.follow(voices);
    if (std::exchange(claimed_, voices.own_music()) != voices.own_music() && focus_)
        focus_.call(&abi::AudioFocusApi::claim, claimed_);
}

} // namespace pipit::engine
