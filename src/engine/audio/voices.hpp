#pragma once

#include <pipit/abi/input.hpp>

#include "engine/audio/sound_bank.hpp"
#include "engine/audio/voice.hpp"

namespace pipit::engine {

/// What a tick's input says of sound.
struct SoundConditions {
    bool game_paused = false;
    bool interrupted = false;   ///< By a call.
    bool players_music = false; ///< Another app is playing.

    [[nodiscard]] static SoundConditions of(const abi::Local& local) {
        return {local.paused != 0, (local.sound & abi::sound_interrupted) != 0,
                (local.sound & abi::players_music_plays) != 0};
    }
    void state(Archive& archive) { archive.parts(game_paused, interrupted, players_music); }
};

/// Which sounds are playing, and how. It is part of the engine's snapshot, and all that a game can see of sound.
/// It knows of no device and makes no noise: `Playback` makes the mixer follow it.
class Voices {
public:
    using Slots = std::array<Voice, abi::max_voices>;

    Voices(SoundBank& bank, uint32_t tick_rate) : bank_(&bank), tick_rate_(tick_rate) {}

    [[nodiscard]] abi::Ref<abi::AudioApi> api();
    /// Call it before each tick of the game. It plays out the tick before.
    void begin_tick(uint64_t tick, SoundConditions conditions, Vec2 canvas_size);
    void state(Archive& archive);

    /// False until a sound has been played.
    [[nodiscard]] bool used() const { return serial_ != 0; }
    [[nodiscard]] const Slots& slots() const { return slots_; }
    /// True if the voice stands still in this tick.
    [[nodiscard]] bool held(const Voice& voice) const {
        return voice.paused || conditions_.interrupted || (voice.in_pause == InPause::waits && conditions_.game_paused);
    }
    /// True if the voice keeps time, unheard, while the player's music plays.
    [[nodiscard]] bool yields(const Voice& voice) const {
        return voice.bus == Bus::music && conditions_.players_music && !own_music_;
    }
    /// True if the game has asked for its music in place of the player's.
    [[nodiscard]] bool own_music() const { return own_music_; }
    [[nodiscard]] const Glide& volume(Bus bus) const { return buses_[static_cast<size_t>(bus)]; }
    [[nodiscard]] const Glide& master_volume() const { return master_; }
    [[nodiscard]] const Listener& listener() const { return listener_; }

    // The functions of `abi::AudioApi`.
    uint32_t play(const abi::PlayInfo* info);
    uint32_t music(const abi::PlayInfo* info);
    void change(const abi::SoundChange* change);
    void listen(const Listener* listener);
    double position(uint32_t id);
    double duration(uint32_t sound);

private:
    Voice* find(uint32_t id);
    Voice* slot_for(const Voice& newcomer);
    void change_voice(Voice& voice, const abi::SoundChange& change);
    void stop(Voice& voice, float seconds);
    void play_tick();
    [[nodiscard]] uint32_t ticks_in(float seconds) const;

    SoundBank* bank_;
    uint32_t tick_rate_;
    uint64_t tick_ = 0;
    SoundConditions conditions_;
    Slots slots_;
    uint32_t serial_ = 0;
    uint32_t music_ = 0; ///< The voice of the current music.
    Glide buses_[abi::bus_count];
    Glide master_;
    Listener listener_;
    bool listener_placed_ = false; ///< Until then it is in the middle of the canvas.
    bool own_music_ = false;
};

} // namespace pipit::engine
