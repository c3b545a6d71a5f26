#include "audio/stream.hpp"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <fmt/core.h>
#include <vorbis/vorbisfile.h>

#include <ctime>
#include <stdexcept>

#include "cook/sound.hpp"
#include "import/synth.hpp"
#include "support/sound_rig.hpp"

namespace pipit::bench {
namespace {

constexpr uint32_t source_rate = 44100;

/// Decodes, resamples, mixes and limits.
class Ours : public Contender {
public:
    explicit Ours(const test::Blob& track) : Contender("Pipit"), rig_({track}) {
        rig_.play({.sound = 1, .loop = true});
    }

    void run(uint32_t) override {
        rig_.end_tick();
        rig_.playback.mixer().pull(out_, test::SoundRig::tick_frames);
    }

private:
    test::SoundRig rig_;
    float out_[2 * test::SoundRig::tick_frames]{};
};

/// Only decodes.
class Libvorbis : public Contender {
public:
    explicit Libvorbis(std::span<const std::byte> ogg) : Contender("libvorbisfile"), bytes_(ogg.begin(), ogg.end()) {
        if (ov_open(fmemopen(bytes_.data(), bytes_.size(), "rb"), &file_, nullptr, 0) != 0)
            throw std::runtime_error("libvorbisfile cannot read the track");
    }
    ~Libvorbis() override { ov_clear(&file_); }

    void run(uint32_t) override {
        for (int left = source_rate / 60; left > 0;) {
            float** channels = nullptr;
            const long count = ov_read_float(&file_, &channels, left, nullptr);
            if (count <= 0) ov_raw_seek(&file_, 0);
            left -= static_cast<int>(max(count, 0L));
        }
    }

private:
    test::Blob bytes_;
    OggVorbis_File file_{};
};

void print_cost(const char* what, const test::Blob& track) {
    constexpr int seconds = 60;
    Ours player(track);
    const std::clock_t began = std::clock();
    for (uint32_t tick = 0; tick < seconds * 60; ++tick) player.run(tick);
    const double spent = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    fmt::print("  {}: {} bytes, {:.2f}% of a core\n", what, track.size(), 100 * spent / seconds);
}

} // namespace

Match stream_music() {
    const std::string path = PIPIT_SOURCE_DIR "/samples/paddle/assets/music.synth";
    const test::Blob score = tools::cook_synth(tools::read_text(path), path);
    tools::Recording recording = tools::decode_cooked(score);
    recording.rate = source_rate;
    const test::Blob track = cook_sound(recording, tools::SoundQuality::medium);
    print_cost("synthesised", score);
    print_cost("Vorbis", track);

    Match match;
    match.contenders.push_back(std::make_unique<Ours>(track));
    match.contenders.push_back(std::make_unique<Libvorbis>(formats::read_sound(track)->data));
    return match;
}

} // namespace pipit::bench
