#pragma once

#include <optional>

#include <pipit/abi/audio.hpp>
#include <pipit/abi/input.hpp>
#include <pipit/handles.hpp>

namespace pipit {

/// One playing of a sound. Keep it in `Game::state`. Once the sound has finished, using it does nothing.
struct Voice {
    uint32_t id = 0;

    constexpr bool operator==(const Voice&) const = default;
    void state(auto& archive) { archive.parts(id); }
};

/// How a sound is played. Times are in seconds.
struct Playing {
    float volume = 1;               ///< Up to 16.
    float pan = 0;                  ///< From -1, on the left, to 1.
    float pitch = 1;                ///< Its speed, up to 8. At 2 it is an octave higher, and half as long.
    std::optional<SoundPlace> at{}; ///< Where it comes from. It is then panned and softened for the `Listener`.
    float reach = 1;                ///< How far a placed sound carries, as a multiple of the listener's distances.
    Bus bus = Bus::effects;
    int32_t priority = 0; ///< When all 256 voices are busy, the lowest gives way.
    float fade_in = 0;
    double from = 0; ///< How far into the sound to start.
    bool loop = false;
    std::optional<double> loop_start{}; ///< By default, the loop that the file names, or else all of it.
    std::optional<double> loop_end{};
    bool while_paused = false; ///< It goes on if the game is paused, as music and sounds begun in a pause do.
};

/// How music is played. Times are in seconds.
struct MusicStyle {
    float volume = 1;
    float crossfade = 1; ///< From the music before, if there is any.
    bool loop = true;
    std::optional<double> loop_start{};
    std::optional<double> loop_end{};
};

/// Plays sounds. Its answers come from the tick clock, so they are the same with any sound device, or with none.
/// No change clicks: with no time given, it takes 11 ms.
class Audio {
public:
    Audio(abi::Ref<abi::AudioApi> api, const abi::Local& local) : api_(api), local_(local) {}

    /// Starts a sound. It plays to its end whether or not the voice is kept.
    Voice play(Sound sound, const Playing& how = {});
    /// Makes this the music. If it already is, nothing changes, so it can be called in every tick.
    /// The empty `Sound{}` fades the music out.
    Voice music(Sound sound, const MusicStyle& style = {});

    /// True until the voice ends, is stopped or gives way. A paused voice has not ended.
    [[nodiscard]] bool playing(Voice voice) const { return seconds_into(voice) >= 0; }
    /// How many seconds into its sound the voice is; 0 once it has finished.
    [[nodiscard]] double position(Voice voice) const { return max(seconds_into(voice), 0.0); }
    /// In seconds, at pitch 1.
    [[nodiscard]] double duration(Sound sound) const { return api_.call(&abi::AudioApi::duration, sound.id); }

    /// Ends a voice, after fading it out.
    void stop(Voice voice, float seconds = 0) { send({Change::stop, voice.id, 0, seconds}); }
    /// Holds a voice where it is.
    void pause(Voice voice) { send({Change::pause, voice.id, 1}); }
    /// Lets a held voice go on.
    void resume(Voice voice) { send({Change::pause, voice.id, 0}); }
    /// Moves a voice's volume in a straight line.
    void set_volume(Voice voice, float volume, float seconds = 0) { send({Change::volume, voice.id, volume, seconds}); }
    /// From -1, on the left, to 1.
    void set_pan(Voice voice, float pan) { send({Change::pan, voice.id, pan}); }
    /// Changes a voice's speed.
    void set_pitch(Voice voice, float pitch) { send({Change::pitch, voice.id, pitch}); }
    /// Says where a voice now comes from.
    void move(Voice voice, SoundPlace to) { send({Change::place, voice.id, 0, 0, to}); }

    /// Ends every voice of a bus, after fading them out.
    void stop(Bus bus, float seconds = 0) { send({Change::stop_bus, static_cast<uint32_t>(bus), 0, seconds}); }
    /// Multiplies the volume of every voice of a bus, now and later.
    void set_volume(Bus bus, float volume, float seconds = 0) {
        send({Change::bus_volume, static_cast<uint32_t>(bus), volume, seconds});
    }
    /// Multiplies the volume of every bus.
    void set_master_volume(float volume, float seconds = 0) { send({Change::master_volume, 0, volume, seconds}); }
    /// Places the ears. Until this is called, they are in the middle of the canvas.
    void listen(const Listener& listener) { api_.call(&abi::AudioApi::listen, &listener); }

    /// True while the player has music of their own playing. The music bus then keeps time, but is silent.
    [[nodiscard]] bool players_music() const { return (local_.sound & abi::players_music_plays) != 0; }
    /// True stops the player's music, and lets the game's be heard. Do it only if the player chooses that.
    void use_own_music(bool own) { send({Change::own_music, 0, own ? 1.0f : 0.0f}); }
    /// True during a call. Every voice is then silent, and stands still.
    [[nodiscard]] bool interrupted() const { return (local_.sound & abi::sound_interrupted) != 0; }

private:
    using Change = abi::SoundChangeKind;

    void send(const abi::SoundChange& change) { api_.call(&abi::AudioApi::change, &change); }
    [[nodiscard]] double seconds_into(Voice voice) const { return api_.call(&abi::AudioApi::position, voice.id); }

    abi::Ref<abi::AudioApi> api_;
    const abi::Local& local_;
};

} // namespace pipit
