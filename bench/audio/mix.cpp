// The mixer beside OpenAL Soft's loopback device. A frame of these scenes is one tick: 800 frames of 48 kHz stereo.

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>
#include <fmt/core.h>

#include <stdexcept>

#include <pipit/base/random.hpp>

#include "audio/stream.hpp"
#include "support/sound_rig.hpp"

namespace pipit::bench {
namespace {

constexpr uint32_t source_rate = 44100;
constexpr uint32_t tick_frames = test::SoundRig::tick_frames;

struct SceneVoice {
    uint32_t clip;
    float pitch;
    float pan;
    float volume;
};

/// Looping mono voices.
struct Scene {
    std::vector<std::vector<int16_t>> clips;
    std::vector<SceneVoice> voices;
    bool ramps = false; ///< Every voice has a new volume in every tick.

    [[nodiscard]] float volume(uint32_t voice, uint32_t tick) const {
        return voices[voice].volume * (0.5f + static_cast<float>((tick + voice) % 16) / 16);
    }
};

Scene crowd() {
    Random random(1);
    Scene scene{.ramps = true};
    for (uint32_t i = 0; i < 32; ++i) scene.clips.push_back(test::tone(110 + 37 * i, source_rate, source_rate));
    for (uint32_t i = 0; i < abi::max_voices; ++i)
        scene.voices.push_back({i % 32, random.real(0.5f, 2), random.real(-1, 1), 0.02f});
    return scene;
}

class Player : public Contender {
public:
    using Contender::Contender;
    std::vector<float> out = std::vector<float>(2 * tick_frames);
};

/// The whole path from a game's calls to the samples.
class Ours : public Player {
public:
    explicit Ours(const Scene& scene) : Player("Pipit"), scene_(scene), rig_(cooked(scene)) {
        for (const SceneVoice& voice : scene.voices) {
            ids_.push_back(rig_.play({.sound = voice.clip + 1,
                                      .volume = voice.volume,
                                      .pan = voice.pan,
                                      .pitch = voice.pitch,
                                      .loop = true}));
        }
    }

    void run(uint32_t frame) override {
        for (uint32_t i = 0; scene_.ramps && i < ids_.size(); ++i)
            rig_.change({abi::SoundChangeKind::volume, ids_[i], scene_.volume(i, frame), 1.0f / 60});
        rig_.end_tick();
        rig_.playback.mixer().pull(out.data(), tick_frames);
    }

private:
    static std::vector<test::Blob> cooked(const Scene& scene) {
        std::vector<test::Blob> blobs;
        blobs.reserve(scene.clips.size());
        for (const auto& clip : scene.clips) blobs.push_back(test::pcm_sound(clip, source_rate));
        return blobs;
    }

    Scene scene_;
    test::SoundRig rig_;
    std::vector<uint32_t> ids_;
};

class OpenAl : public Player {
public:
    OpenAl(const Scene& scene, const std::string& resampler)
        : Player("OpenAL Soft (" + resampler + ")"), scene_(scene) {
        const ALCint settings[] = {ALC_FORMAT_CHANNELS_SOFT,
                                   ALC_STEREO_SOFT,
                                   ALC_FORMAT_TYPE_SOFT,
                                   ALC_FLOAT_SOFT,
                                   ALC_FREQUENCY,
                                   abi::mix_rate,
                                   ALC_MONO_SOURCES,
                                   abi::max_voices,
                                   ALC_HRTF_SOFT,
                                   ALC_FALSE,
                                   ALC_MAX_AUXILIARY_SENDS,
                                   0,
                                   0};
        device_ = alcLoopbackOpenDeviceSOFT(nullptr);
        context_ = device_ ? alcCreateContext(device_, settings) : nullptr;
        if (!context_) throw std::runtime_error("OpenAL Soft has no loopback device");
        alcMakeContextCurrent(context_);
        alDistanceModel(AL_NONE);
        buffers_.resize(scene.clips.size());
        alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
        for (size_t i = 0; i < buffers_.size(); ++i) {
            const std::vector<int16_t>& clip = scene.clips[i];
            alBufferData(buffers_[i], AL_FORMAT_MONO16, clip.data(), static_cast<ALsizei>(2 * clip.size()),
                         source_rate);
        }
        sources_.resize(scene.voices.size());
        alGenSources(static_cast<ALsizei>(sources_.size()), sources_.data());
        for (size_t i = 0; i < sources_.size(); ++i) {
            const SceneVoice& voice = scene.voices[i];
            alSourcei(sources_[i], AL_BUFFER, static_cast<ALint>(buffers_[voice.clip]));
            alSourcei(sources_[i], AL_LOOPING, AL_TRUE);
            alSourcei(sources_[i], AL_SOURCE_RESAMPLER_SOFT, find_resampler(resampler));
            alSourcef(sources_[i], AL_PITCH, voice.pitch);
            alSourcef(sources_[i], AL_GAIN, voice.volume);
            alSource3f(sources_[i], AL_POSITION, voice.pan, 0, -sqrt(1 - voice.pan * voice.pan));
            alSourcePlay(sources_[i]);
        }
        if (alGetError() != AL_NO_ERROR) throw std::runtime_error("OpenAL Soft cannot play the scene");
    }
    ~OpenAl() override {
        alcMakeContextCurrent(context_);
        alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
        alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(context_);
        alcCloseDevice(device_);
    }

    void resume() override { alcMakeContextCurrent(context_); }
    void run(uint32_t frame) override {
        for (uint32_t i = 0; scene_.ramps && i < sources_.size(); ++i)
            alSourcef(sources_[i], AL_GAIN, scene_.volume(i, frame));
        alcRenderSamplesSOFT(device_, out.data(), tick_frames);
    }

private:
    static ALint find_resampler(const std::string& name) {
        for (ALint i = 0; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); ++i) {
            if (std::string_view(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i)).starts_with(name)) return i;
        }
        throw std::runtime_error("OpenAL Soft has no resampler called " + name);
    }

    Scene scene_;
    ALCdevice* device_ = nullptr;
    ALCcontext* context_ = nullptr;
    std::vector<ALuint> buffers_;
    std::vector<ALuint> sources_;
};

std::vector<std::unique_ptr<Player>> players(const Scene& scene) {
    std::vector<std::unique_ptr<Player>> all;
    all.push_back(std::make_unique<Ours>(scene));
    for (const char* resampler : {"Linear", "Cubic"}) all.push_back(std::make_unique<OpenAl>(scene, resampler));
    return all;
}

/// The left side of half a second, once it has settled.
std::vector<float> listen(Player& player) {
    std::vector<float> left;
    player.resume();
    for (uint32_t tick = 0; tick < 36; ++tick) {
        player.run(tick);
        for (uint32_t i = 0; tick >= 6 && i < tick_frames; ++i) left.push_back(player.out[2 * i]);
    }
    return left;
}

/// At the pitch that fits best, because a player that rounds its pitch has not added noise.
double purity_near(const std::vector<float>& samples, double hertz) {
    double low = hertz * 0.999;
    double high = hertz * 1.001;
    for (int round = 0; round < 30; ++round) {
        const double third = (high - low) / 3;
        if (test::purity(samples, low + third) < test::purity(samples, high - third)) {
            low += third;
        } else {
            high -= third;
        }
    }
    return test::purity(samples, low);
}

void print_signal_to_noise() {
    for (const int hertz : {440, 1000, 5000, 10000}) {
        fmt::print("  signal to noise, {:5} Hz from 44.1 to 48 kHz:", hertz);
        for (const auto& player : players({{test::tone(hertz, source_rate, source_rate)}, {{0, 1, 0, 1}}}))
            fmt::print("  {} {:.1f} dB", player->name(), purity_near(listen(*player), hertz));
        fmt::print("\n");
    }
}

Match mix() {
    print_signal_to_noise();
    Match match;
    double ours = 0;
    for (auto& player : players(crowd())) {
        // The pan laws differ by 3 dB, but a peer that dropped voices would be quieter still.
        const double level = test::decibels(test::rms(listen(*player)));
        if (match.contenders.empty()) ours = level;
        if (abs(level - ours) > 6) throw std::runtime_error(player->name() + " played something else");
        match.contenders.push_back(std::move(player));
    }
    return match;
}

} // namespace

void add_audio_benchmarks(std::vector<Benchmark>& benchmarks) {
    benchmarks.push_back({"audio.mix", mix});
    benchmarks.push_back({"audio.stream", stream_music});
}

} // namespace pipit::bench
