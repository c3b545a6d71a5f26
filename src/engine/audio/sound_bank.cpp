#include "engine/audio/sound_bank.hpp"

#include <algorithm>

#include "base/optional_parts.hpp"

namespace pipit::engine {

const SoundBank::Sound* SoundBank::find(uint32_t id) {
    if (!with_sound) return nullptr;
    const auto place = std::ranges::lower_bound(sounds_, id, {}, [](const auto& sound) { return sound->id; });
    if (place != sounds_.end() && (*place)->id == id) return (*place)->cooked.info.frames > 0 ? place->get() : nullptr;

    const formats::PackEntry* entry = pack_.find(id);
    if (!entry || entry->kind != abi::AssetKind::sound) return nullptr;
    Sound& sound = **sounds_.insert(place, std::make_unique<Sound>());
    sound.id = id;
    const std::optional<formats::CookedSound> cooked = formats::read_sound(entry->blob);
    const auto decoder = cooked ? formats::open_sound(*cooked, vorbis_) : nullptr;
    if (!decoder) {
        log_.error("sound %08x cannot be decoded; build the game again", id);
        return nullptr;
    }
    sound.cooked = *cooked;
    if (cooked->info.frames <= longest_resident_seconds * cooked->info.rate)
        sound.samples = formats::decode_all(*decoder, cooked->info);
    return &sound;
}

} // namespace pipit::engine
