#include "import/synth.hpp"

#include "folder_test.hpp"
#include "import/sound.hpp"
#include "import/synth_presets.hpp"
#include "support/sound_measures.hpp"

namespace pipit::tools {
namespace {

using namespace test;

Bytes cooked(std::string_view text) { return cook_synth(text, "a.synth"); }
Recording heard(std::string_view text) { return decode_cooked(cooked(text)); }

TEST(SynthText, AnEffectIsOneNoteOfItsPitchAndLength) {
    const Recording sound = heard("wave sine\npitch A5\nlength 0.5\nsustain 1\nrelease 0.1\nvolume 0.25");
    EXPECT_EQ(sound.channels, 1u);
    EXPECT_NEAR(sound.frames(), 0.6 * 48000, 32);
    EXPECT_NEAR(strength(std::span(sound.samples).subspan(4800, 4800), 880), 0.25, 0.001);
}

TEST(SynthText, ALayerOfAnEffectPlaysOnce) {
    const Recording sound = heard("part short length 0.1\npart long length 1 volume 0");
    EXPECT_EQ(sound.loop_end, 48000u);
    EXPECT_GT(peak(sound.samples), 0.3f);
    EXPECT_EQ(peak(std::span(sound.samples).subspan(9600)), 0);
}

TEST(SynthText, NotesFollowTheTempoAndTheStep) {
    const Recording sound = heard("tempo 60\nwave sine sustain 1 step 4\nnotes A4 | G#4\nnotes Ab4 Cb4");
    EXPECT_EQ(sound.loop_end, 4 * 48000u);
    const double hertz[] = {440, 415.3, 415.3, 246.9};
    for (size_t i = 0; i < 4; ++i)
        EXPECT_NEAR(strength(std::span(sound.samples).subspan(i * 48000 + 9600, 9600), hertz[i]), 0.5, 0.01) << i;
}

TEST(SynthText, SpellingsOfOneScoreAgree) {
    const Bytes plain = cooked("preset pluck\nvolume 0.2\nnotes F#4 - - . x");
    for (const char* text : {"PRESET Pluck  volume = 0.2 # soft\n\n\tnotes f#4 --|.x  \n",
                             "part tune\npreset\u00a0pluck volume .2 notes Gb4 - - . x #"})
        EXPECT_EQ(cooked(text), plain) << text;
}

TEST(SynthText, EveryPresetIsTinyAndStartsAndEndsSoftly) {
    for (const SynthPreset& preset : synth_presets) {
        const Bytes blob = cooked(fmt::format("preset {}", preset.name));
        EXPECT_LT(blob.size(), 100u) << preset.name;
        const std::vector<float> samples = decode_cooked(blob).samples;
        EXPECT_GT(peak(samples), 0.05f) << preset.name;
        EXPECT_LT(peak(samples), 0.99f) << preset.name;
        EXPECT_LT(abs(samples.front()) + abs(samples.back()), 0.002f) << preset.name;
    }
}

TEST(SynthText, AScoreThatWouldClipIsTurnedDown) {
    EXPECT_NEAR(peak(heard("volume 1 notes C3+E3+G3+C4+E4 - -").samples), 0.94, 0.05);
}

TEST(SynthText, AMistakeNamesItsLineAndItsFix) {
    const std::pair<std::string, const char*> cases[] = {
        {"# nothing", "a.synth: it describes no sound"},
        {"\nvolum 1", "a.synth:2: unknown setting 'volum'; did you mean 'volume'?"},
        {"volume 0,5", "a.synth:1: 'volume' takes a number from 0 to 1, and not '0,5'"},
        {"attack nan", "'attack' takes a number"},
        {"wave", "'wave' needs a value"},
        {"preset coins", "did you mean 'coin'?"},
        {"volume 1\npreset coin", "a.synth:2: a preset would undo"},
        {"notes C4 H4", "'h4' is not a note"},
        {"notes C", "'c' is not a note"},
        {"notes +", "'+' is not a note"},
        {"notes - C4", "there is none"},
        {"notes", "needs some notes"},
        {"tempo 90\ntempo 100", "a.synth:2: there is already a tempo"},
        {"volume 1\npart a", "belong to no part"},
        {"length 60 notes x" + std::string(20, '-'), "longer than the limit of 1200 seconds"},
        {"notes x" + std::string(5'000'000, '-'), "longer than the limit"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(failure_of([&] { return cooked(text); }), HasSubstr(message));
}

} // namespace
} // namespace pipit::tools
