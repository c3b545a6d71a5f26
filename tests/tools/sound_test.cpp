#include "cook/sound.hpp"

#include <sndfile.h>

#include <pipit/base/random.hpp>

#include "folder_test.hpp"
#include "support/heap.hpp"
#include "support/sound_rig.hpp"
#include "support/test_data.hpp"

namespace pipit::tools {
namespace {

using namespace test;

/// A tone in each channel: 200 Hz, 400 Hz and so on.
Recording tones(double seconds, uint32_t rate, uint32_t channels) {
    const auto frames = static_cast<uint32_t>(seconds * rate);
    Recording sound{rate, channels, std::vector<float>(size_t{frames} * channels), 16};
    for (uint32_t channel = 0; channel < channels; ++channel) {
        const std::vector<int16_t> samples = tone(200 * (channel + 1), frames, rate);
        for (size_t i = 0; i < frames; ++i) sound.samples[i * channels + channel] = samples[i] / 32768.0f;
    }
    return sound;
}

/// How far below the sound its errors are, in decibels.
double fidelity(const Recording& sound, const Recording& copy) {
    EXPECT_EQ(std::tuple(copy.rate, copy.channels, copy.frames()),
              std::tuple(sound.rate, sound.channels, sound.frames()));
    std::vector<float> errors = sound.samples;
    for (size_t i = 0; i < min(errors.size(), copy.samples.size()); ++i) errors[i] -= copy.samples[i];
    return decibels(rms(sound.samples) / rms(errors));
}

class SoundFiles : public FolderTest {
protected:
    Bytes saved(const Recording& sound, int format, SF_INSTRUMENT* instrument = nullptr) {
        const fs::path path = put("sound", "");
        SF_INFO info{0, static_cast<int>(sound.rate), static_cast<int>(sound.channels), format};
        SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
        if (instrument) sf_command(file, SFC_SET_INSTRUMENT, instrument, sizeof *instrument);
        sf_write_float(file, sound.samples.data(), std::ssize(sound.samples));
        sf_close(file);
        return read_file(path);
    }

    static constexpr std::pair<int, double> formats[] = {
        {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 35},         {SF_FORMAT_WAV | SF_FORMAT_PCM_16, 80},
        {SF_FORMAT_WAV | SF_FORMAT_PCM_24, 120},        {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 120},
        {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 120},      {SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, 120},
        {SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 80},        {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 80},
        {SF_FORMAT_OGG | SF_FORMAT_VORBIS, 25},         {SF_FORMAT_OGG | SF_FORMAT_OPUS, 25},
        {SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 25}};
};

TEST_F(SoundFiles, EveryFormatGivesItsSamplesAndConvertsWithoutLoss) {
    const Recording sound = tones(1, 48000, 2);
    for (const auto& [format, least] : formats) {
        const Recording read = import_sound(saved(sound, format));
        EXPECT_GT(fidelity(sound, read), least) << std::hex << format;
        EXPECT_TRUE(import_sound(encode_wav(read)).samples == read.samples) << std::hex << format;
    }
}

TEST_F(SoundFiles, ABrokenFileNamesTheCause) {
    Recording sound = tones(4, 48000, 1);
    const auto failure = [](ByteView file) { return failure_of([&] { return import_sound(file); }); };
    for (const auto& [format, least] : formats) {
        const Bytes whole = saved(sound, format);
        for (const size_t size : {size_t{20}, whole.size() / 2, whole.size() * 9 / 10})
            EXPECT_THAT(failure(ByteView(whole).first(size)), HasSubstr("cut short"))
                << std::hex << format << " " << size;
    }
    Bytes ogg = saved(sound, SF_FORMAT_OGG | SF_FORMAT_VORBIS);
    EXPECT_THAT(failure(bytes_of(std::string(text_of(ogg)) += text_of(ogg))), HasSubstr("joined"));
    EXPECT_THAT(failure(ByteView(ogg).first(text_of(ogg).rfind("OggS"))), HasSubstr("cut short"));
    ogg[ogg.size() - 100] ^= std::byte{1};
    EXPECT_THAT(failure(ogg), HasSubstr("damaged"));
    EXPECT_THAT(failure({}), HasSubstr("empty"));
    EXPECT_THAT(failure(bytes_of("<!DOCTYPE html><title>Not found</title>")), HasSubstr("not a WAV"));
    EXPECT_THAT(failure(encode_wav(tones(0, 8000, 1))), HasSubstr("no samples"));
    EXPECT_THAT(failure(encode_wav(tones(1201, 10, 1))), HasSubstr("limit of 1200 seconds"));
    sound.samples[9] = std::nanf("");
    EXPECT_THAT(failure(saved(sound, SF_FORMAT_WAV | SF_FORMAT_FLOAT)), HasSubstr("not numbers"));
    EXPECT_THAT(failure_of([] { return cook_sound(tones(0.1, 8000, 6), {}); }), HasSubstr("6 channels"));
}

TEST_F(SoundFiles, TagsAroundAFileChangeNothing) {
    using namespace std::string_literals;
    const std::string before = "ID3\3\0\0\0\0\1\2"s + std::string(130, '\0');
    const std::string after = "TAG" + std::string(125, 'x');
    for (const auto& [format, least] : formats) {
        const std::string file(text_of(saved(tones(0.3, 48000, 2), format)));
        const Recording plain = import_sound(bytes_of(file));
        const std::string both = fmt::format("{0}{0}{1}{2}", before, file, after);
        for (const std::string& tagged : {before + file, file + after, both})
            EXPECT_TRUE(import_sound(bytes_of(tagged)).samples == plain.samples) << std::hex << format;
    }
    EXPECT_THAT(failure_of([&] { return import_sound(bytes_of(before).first(50)); }), HasSubstr("cut short"));
}

TEST_F(SoundFiles, AWavWrittenToAPipeHasNoSizesAndIsWhole) {
    const Recording sound = tones(0.1, 8000, 1);
    Bytes file = encode_wav(sound);
    for (const size_t place : {4, 40}) std::fill_n(&file[place], 4, std::byte{0xff});
    EXPECT_EQ(import_sound(file).samples, sound.samples);
}

TEST_F(SoundFiles, AWavsLoopIsKept) {
    SF_INSTRUMENT instrument{.loop_count = 1, .loops = {{SF_LOOP_FORWARD, 960, 4800}}};
    const Bytes file = saved(tones(0.1, 96000, 1), SF_FORMAT_WAV | SF_FORMAT_PCM_16, &instrument);
    const Recording cooked = decode_cooked(cook_sound(import_sound(file), SoundQuality::medium));
    EXPECT_EQ(std::tuple(cooked.rate, cooked.loop_start, cooked.loop_end), std::tuple(48000u, 480u, 2400u));
}

TEST(RealSounds, WavHeadersOfEveryKindGiveTheirSamples) {
    const fs::path folder = data_folder("wav");
    if (!fs::exists(folder)) GTEST_SKIP() << "no test data";
    const auto expect = [&](const char* name, uint32_t rate, uint32_t channels, float scale,
                            std::vector<float> samples) {
        const Recording sound = import_sound(encode_wav(import_sound(read_file(folder / name))));
        for (float& sample : samples) sample /= scale;
        EXPECT_EQ(std::tie(sound.rate, sound.channels, sound.samples), std::tie(rate, channels, samples)) << name;
    };
    expect("pcmwaveformat-16bit-44100Hz-mono.wav", 44100, 1, 32768, {2, -3, 5, -7});
    expect("pcmwaveformat-8bit-44100Hz-mono.wav", 44100, 1, 128, {19, -53, 89, -127});
    expect("waveformatex-16bit-44100Hz-mono-extra.wav", 44100, 1, 32768, {2, -3, 5, -7});
    expect("waveformatex-16bit-44100Hz-stereo.wav", 44100, 2, 32768, {2, -3, 5, -7, 11, -13, 17, -19});
    expect("waveformatex-ieeefloat-44100Hz-mono.wav", 44100, 1, 1, {2, 3, -16411, 1019});
    expect("waveformatextensible-24bit-192kHz-mono.wav", 192000, 1, 8388608, {-17, 4194319, -6291437, 8355817});
    expect("waveformatextensible-ieeefloat-44100Hz-mono.wav", 44100, 1, 1, {2, 3, -16411, 1019});
}

TEST(RealSounds, TwoVorbisDecodersAgreeAndCookingStaysSmall) {
    const fs::path folder = data_folder("ogg");
    if (!fs::exists(folder)) GTEST_SKIP() << "no test data";
    for (const char* name : {"coin.ogg", "jump.ogg", "walking.ogg"}) {
        const Bytes file = read_file(folder / name);
        const Recording sound = import_sound(file);
        const auto frames = static_cast<uint32_t>(sound.frames());
        const formats::SoundInfo info{formats::Codec::vorbis, uint8_t(sound.channels), sound.rate, frames, 0, frames};
        EXPECT_GT(fidelity(sound, decode_cooked(formats::write_vorbis_sound(info, file))), 50) << name;
        EXPECT_LT(cook_sound(sound, SoundQuality::medium).size(), 2 * file.size()) << name;
    }
}

TEST(CookedSound, QualityBuysFidelityWithBytes) {
    for (const auto& [seconds, codec] :
         {std::pair(0.5, formats::Codec::adpcm), std::pair(3.5, formats::Codec::vorbis)}) {
        Recording sound = tones(seconds, 22050, 2);
        Random random(1);
        for (float& sample : sound.samples) sample += random.real(-0.02f, 0.02f);
        double worse = 15;
        size_t smaller = 0;
        for (const auto quality :
             {SoundQuality::low, SoundQuality::medium, SoundQuality::high, SoundQuality::lossless}) {
            const Bytes blob = cook_sound(sound, quality);
            EXPECT_EQ(formats::read_sound(blob)->info.codec,
                      quality == SoundQuality::lossless ? formats::Codec::pcm : codec);
            EXPECT_TRUE(blob == cook_sound(sound, quality));
            const double decibels = fidelity(sound, decode_cooked(blob));
            EXPECT_GT(decibels, std::exchange(worse, decibels));
            EXPECT_GT(blob.size(), std::exchange(smaller, blob.size()));
        }
    }
}

TEST(CookedSound, EqualChannelsBecomeOneAndUltrasoundGoes) {
    Recording sound{96000, 2};
    const std::vector<int16_t> heard = tone(15000, 9600, 96000);
    const std::vector<int16_t> unheard = tone(30000, 9600, 96000);
    for (size_t i = 0; i < heard.size(); ++i)
        sound.samples.insert(sound.samples.end(), 2, (heard[i] + unheard[i]) / 32768.0f);
    const Recording cooked = decode_cooked(cook_sound(sound, SoundQuality::lossless));
    ASSERT_EQ(std::tuple(cooked.rate, cooked.channels, cooked.frames()), std::tuple(48000u, 1u, 4800u));
    EXPECT_NEAR(strength(std::span(cooked.samples).subspan(480, 3840), 15000), 0.5, 0.002);
    EXPECT_GT(purity(std::span(cooked.samples).subspan(480, 3840), 15000), 70);
}

TEST(CookedSound, ALoopThatStartsAnywhereInItsWaveDoesNotClick) {
    for (const uint32_t rate : {44100u, 96000u, 192000u}) {
        for (const uint32_t eighths : {0u, 1u, 2u}) {
            Recording sound = tones(0.1, rate, 1);
            std::ranges::rotate(sound.samples, sound.samples.begin() + eighths * rate / 1600);
            for (const auto quality : {SoundQuality::medium, SoundQuality::lossless}) {
                SoundRig rig({cook_sound(sound, quality)});
                rig.play({.sound = 1, .loop = true});
                rig.run(20);
                EXPECT_LT(click(rig.last(18)), 0.001f) << rate << " " << eighths;
            }
        }
    }
}

TEST(CookedSound, AVorbisLoopDoesNotClickWhetherItIsKeptOrStreamed) {
    for (const double seconds : {3.0, 6.0}) {
        for (const uint32_t loop_start : {0u, 2400u}) {
            Recording sound = tones(seconds, 48000, 2);
            std::ranges::rotate(sound.samples, sound.samples.begin() + 2 * 50);
            sound.loop_start = loop_start;
            sound.loop_end = static_cast<uint32_t>(sound.frames()) - loop_start;
            SoundRig rig({cook_sound(sound, SoundQuality::medium)});
            rig.play({.sound = 1, .from = seconds - 0.25, .loop = true});
            rig.run(30);
            EXPECT_LT(click(rig.last(25)), 0.004f) << seconds << " " << loop_start;
            EXPECT_LT(click(std::span(rig.right).subspan(4000)), 0.004f) << seconds << " " << loop_start;
        }
    }
}

TEST(CookedSound, VorbisSeeksToTheSampleAndLoopsWithNoGap) {
    Recording noisy = tones(4, 44100, 1);
    Random random(2);
    for (size_t i = 0; i < noisy.samples.size(); ++i) noisy.samples[i] += i % 9000 < 500 ? random.real(-0.4f, 0.4f) : 0;
    const Bytes blob = cook_sound(noisy, SoundQuality::medium);
    const formats::CookedSound sound = *formats::read_sound(blob);
    const auto decoder = formats::open_sound(sound, formats::pipit_vorbis_api());
    std::vector<int16_t> all = formats::decode_all(*decoder, sound.info);
    all.resize(all.size() + 300);
    for (int round = 0; round < 300; ++round) {
        const int32_t frames = 4 * 44100;
        const int32_t frame = round < 50    ? round * 37
                              : round < 100 ? frames - (round - 50) * 41
                                            : random.integer(0, frames);
        int16_t samples[300];
        int16_t* const channels[] = {samples};
        decoder->seek(frame);
        decoder->read(channels, 300);
        ASSERT_TRUE(std::equal(samples, samples + 300, all.begin() + frame)) << frame;
    }
    EXPECT_FALSE(formats::open_sound(sound, nullptr)) << "in a package with no Vorbis";

    for (const double start : {0.0, 2.5}) {
        SoundRig rig({cook_sound(tones(6, 44100, 2), SoundQuality::medium)});
        rig.play({.sound = 1, .from = 5.5, .loop_start = start, .loop = true});
        rig.run(60);
        EXPECT_GT(purity(rig.last(50), 200), 30);
        EXPECT_LT(click(rig.last(50)), 0.01f) << start;
    }
}

TEST(CookedSound, AThreeMinuteTrackStreamsInUnderAMegabyte) {
    if (PIPIT_SANITIZED) GTEST_SKIP() << "sanitizers replace the heap that this measures";
    Recording track = tones(1, 44100, 2);
    for (size_t i = 0; i < size_t{179} * 2 * 44100; ++i) track.samples.push_back(track.samples[i]);
    const Blob bytes = pack_of_sounds({cook_sound(std::move(track), SoundQuality::medium)});
    const formats::Pack pack = *formats::Pack::open(bytes);

    const size_t before = test::heap_bytes();
    engine::SoundBank bank(pack, formats::pipit_vorbis_api(), {});
    const auto voices = std::make_unique<engine::Voices>(bank, 60);
    const auto playback = std::make_unique<engine::Playback>(bank, 60);
    const abi::PlayInfo music{.sound = 1, .loop = true};
    voices->play(&music);
    playback->follow(*voices);
    const size_t playing = test::heap_bytes();
    float out[1600];
    for (uint64_t tick = 1; tick < 182 * 60; ++tick) {
        playback->mixer().pull(out, 800);
        voices->begin_tick(tick, {}, {});
        playback->follow(*voices);
        if (tick % 60 != 0) continue;
        ASSERT_EQ(test::heap_bytes(), playing);
        ASSERT_NEAR(peak(out), 0.5, 0.05);
    }
    RecordProperty("working_bytes", static_cast<int>(playing - before));
    EXPECT_LT(playing - before, 1'000'000u);
}

} // namespace
} // namespace pipit::tools
