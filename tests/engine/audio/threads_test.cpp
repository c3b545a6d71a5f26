#include <gtest/gtest.h>

#include <fstream>
#include <thread>

#include <pipit/base/random.hpp>

#include "formats/sound/synth.hpp"
#include "support/sound_rig.hpp"

namespace pipit::engine {
namespace {

using namespace test;

/// Six seconds of 200 Hz at 8 kHz, made with `sox -r 8000 -n tone.ogg synth 6 sine 200 vol 0.5`.
Blob vorbis_tone() {
    std::ifstream file(PIPIT_SOURCE_DIR "/tests/engine/audio/tone.ogg", std::ios::binary);
    const std::string ogg(std::istreambuf_iterator<char>(file), {});
    return formats::write_vorbis_sound({formats::Codec::vorbis, 1, 8000, 48000, 0, 48000},
                                       std::as_bytes(std::span(ogg)));
}

TEST(MixerThreads, AGameAndADeviceShareNothingUnsafely) {
    formats::Part part;
    part.notes = {60, 64};
    SoundRig rig({pcm_sound(tone(200, 2400)), vorbis_tone(), formats::write_synth({part})});
    std::atomic<bool> plugged = true;
    std::atomic<bool> done = false;
    float loudest = 0;
    std::thread device([&] {
        Random random(1);
        float out[2 * 1000];
        while (!done) {
            const auto frames = static_cast<uint32_t>(random.integer(1, 1000));
            if (plugged) {
                rig.playback.mixer().pull(out, frames);
                loudest = max(loudest, peak({out, 2 * frames}));
            } else {
                rig.playback.mixer().reopen();
            }
            std::this_thread::yield();
        }
    });

    Random random(2);
    uint32_t voices[12]{};
    for (int tick = 0; tick < 1500; ++tick) {
        uint32_t& voice = voices[random.integer(0, 11)];
        rig.change({abi::SoundChangeKind::stop, voice});
        voice = rig.play({.sound = static_cast<uint32_t>(random.integer(1, 3)),
                          .from = random.real(0, 0.04f),
                          .loop_start = 0.01,
                          .loop_end = 0.04,
                          .pitch = random.real(0.5f, 3),
                          .loop = true});
        rig.change({abi::SoundChangeKind(random.integer(1, 5)), voices[random.integer(0, 11)], random.unit(), 0.1f});
        if (tick % 97 == 0) rig.playback.suspend();
        plugged = tick % 200 < 170;
        // Some ticks wait for the device, and the rest race it.
        const uint32_t pulls = rig.playback.mixer().pulls();
        rig.end_tick();
        while (plugged && tick % 5 == 0 && rig.playback.mixer().pulls() == pulls) std::this_thread::yield();
    }
    done = true;
    device.join();
    EXPECT_GT(loudest, 0.5f);
    EXPECT_LE(loudest, 1);

    // After all that, the mixer still plays what the game says and nothing else.
    rig.change({abi::SoundChangeKind::stop_bus, 0});
    rig.play({.sound = 2, .loop = true});
    rig.run(120);
    EXPECT_GT(purity(rig.last(30), 200), 30);
}

} // namespace
} // namespace pipit::engine
