#pragma once

#include <pipit/abi/module.hpp>
#include <pipit/base/geometry.hpp>

namespace pipit {

/// A group of sounds with one volume.
enum class Bus : uint32_t { effects, music, speech };

/// Where a sound or its listener is: a `Vec2`, or `{x, y, z}`.
struct SoundPlace {
    float x = 0;
    float y = 0;
    float z = 0;

    constexpr SoundPlace() = default;
    constexpr SoundPlace(Vec2 point) : x(point.x), y(point.y) {}
    constexpr SoundPlace(float across, float down, float deep = 0) : x(across), y(down), z(deep) {}

    void state(auto& archive) { archive.parts(x, y, z); }
};

/// The ears that hear placed sounds. Lengths are in whatever units the places are.
struct Listener {
    SoundPlace at;
    SoundPlace right{1, 0, 0};  ///< The way that the right ear points.
    float full_within = 240;    ///< Beyond this, a sound twice as far is half as loud.
    float silent_beyond = 2400; ///< It fades out over the last half of this.

    void state(auto& archive) { archive.parts(at, right, full_within, silent_beyond); }
};

} // namespace pipit

namespace pipit::abi {

inline constexpr uint32_t max_voices = 256;
inline constexpr uint32_t bus_count = 3;
/// Every device is given this many frames a second, of two floats each. A platform converts if it must.
inline constexpr uint32_t mix_rate = 48000;

/// See `pipit::Playing`. Times are in seconds.
struct PlayInfo {
    uint32_t size = sizeof(PlayInfo);
    uint32_t sound = 0;
    double from = 0;
    double loop_start = -1; ///< Negative for the sound's own.
    double loop_end = -1;
    Bus bus = Bus::effects;
    int32_t priority = 0;
    float volume = 1;
    float pan = 0;
    float pitch = 1;
    float fade_in = 0;
    float reach = 1;
    SoundPlace at;
    bool placed = false;
    bool loop = false;
    bool while_paused = false;
};

/// Each kind names the fields of `SoundChange` that it uses. The list grows only at the end.
enum class SoundChangeKind : uint32_t {
    stop,          ///< target (a voice), seconds
    volume,        ///< target, value, seconds
    pan,           ///< target, value
    pitch,         ///< target, value
    place,         ///< target, at
    pause,         ///< target, value (0 resumes)
    stop_bus,      ///< target (a `Bus`), seconds
    bus_volume,    ///< target (a `Bus`), value, seconds
    master_volume, ///< value, seconds
    own_music,     ///< value (0 leaves the player's music alone)
};

struct SoundChange {
    SoundChangeKind kind;
    uint32_t target = 0;
    float value = 0;
    float seconds = 0;
    SoundPlace at;
};

/// What the engine does for a game's sounds. Every answer comes from the tick clock, and none from a device.
struct AudioApi {
    uint32_t size = sizeof(AudioApi);
    /// A new voice, or 0 if there is no such sound or all voices have more important ones.
    uint32_t (*play)(void* self, const PlayInfo* info);
    /// Makes it the current music, unless it already is. `fade_in` is the length of the crossfade.
    uint32_t (*music)(void* self, const PlayInfo* info);
    void (*change)(void* self, const SoundChange* change);
    void (*listen)(void* self, const Listener* listener);
    /// Seconds into its sound, or a negative number for a voice that has finished.
    double (*position)(void* self, uint32_t voice);
    /// In seconds; 0 if there is no such sound.
    double (*duration)(void* self, uint32_t sound);
};

/// What a platform's sound device plays. The engine offers it, and cares neither when nor whether it is called.
/// One thread at a time may call it, the game's or any other, until the engine is released. It never waits or
/// allocates.
struct MixerApi {
    static constexpr InterfaceId id = InterfaceId::mixer;
    uint32_t size = sizeof(MixerApi);
    /// Writes `frames` pairs of left and right, from -1 to 1, at `mix_rate`.
    void (*pull)(void* self, float* out, uint32_t frames);
    /// Says that the next `pull` is for a newly opened device, so that what is playing comes in with no click.
    void (*reopen)(void* self);
};

/// A platform offers it if other apps can be playing music. It reports that music as `EventKind::players_music`.
struct AudioFocusApi {
    static constexpr InterfaceId id = InterfaceId::audio_focus;
    uint32_t size = sizeof(AudioFocusApi);
    /// True asks the system to stop other apps' music. False, as at launch, mixes with it.
    void (*claim)(void* self, bool alone);
};

/// Decodes Ogg Vorbis. A package whose sounds need none can leave it out.
struct VorbisApi {
    uint32_t size = sizeof(VorbisApi);
    /// Null unless `bytes`, which must outlive the stream, hold that many channels. Only this allocates.
    void* (*open)(const Bytes* bytes, uint32_t channels);
    void (*close)(void* stream);
    bool (*seek)(void* stream, uint32_t frame);
    /// Fills one array for each channel, and returns how many frames there were.
    uint32_t (*read)(void* stream, int16_t* const* channels, uint32_t frames);
};

} // namespace pipit::abi
