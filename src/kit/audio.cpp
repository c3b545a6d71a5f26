#include <pipit/audio.hpp>

namespace pipit {

Voice Audio::play(Sound sound, const Playing& how) {
    const abi::PlayInfo info{.sound = sound.id,
                             .from = how.from,
                             .loop_start = how.loop_start.value_or(-1),
                             .loop_end = how.loop_end.value_or(-1),
                             .bus = how.bus,
                             .priority = how.priority,
                             .volume = how.volume,
                             .pan = how.pan,
                             .pitch = how.pitch,
                             .fade_in = how.fade_in,
                             .reach = how.reach,
                             .at = how.at.value_or(SoundPlace()),
                             .placed = how.at.has_value(),
                             .loop = how.loop || how.loop_start || how.loop_end,
                             .while_paused = how.while_paused};
    return {api_.call(&abi::AudioApi::play, &info)};
}

Voice Audio::music(Sound sound, const MusicStyle& style) {
    const abi::PlayInfo info{.sound = sound.id,
                             .loop_start = style.loop_start.value_or(-1),
                             .loop_end = style.loop_end.value_or(-1),
                             .bus = Bus::music,
                             .volume = style.volume,
                             .fade_in = style.crossfade,
                             .loop = style.loop};
    return {api_.call(&abi::AudioApi::music, &info)};
}

} // namespace pipit
