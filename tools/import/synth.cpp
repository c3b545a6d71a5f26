#include "import/synth.hpp"

#include <algorithm>

#include "formats/sound/synth.hpp"
#include "formats/sound/synth_note.hpp"
#include "import/synth_presets.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

using formats::Knob;
using formats::Part;

/// In the order of `Knob`.
constexpr std::string_view knob_names =
    "length volume pan pitch attack decay sustain release slide slide_time vibrato vibrato_rate duty detune noise fm "
    "fm_ratio lowpass sweep resonance highpass echo echo_time";

/// The words of a line, in lower case. A comment starts a word, because a sharp is the same sign.
Names words_of(std::string_view line) {
    std::string plain = lower_case(line);
    for (size_t at = 0; (at = plain.find("\u00a0", at)) != plain.npos;) plain.replace(at, 2, " ");
    Names words = split(plain, " \t=");
    words.erase(std::ranges::find_if(words, [](const std::string& word) { return word[0] == '#'; }), words.end());
    return words;
}

/// The MIDI number of a name such as "c4", "f#3" or "bb2", from C0 to G9.
std::optional<uint8_t> parse_note(std::string_view word) {
    const size_t letter = std::string_view("c d ef g a b").find(word.empty() ? '?' : word[0]);
    if (letter == word.npos) return {};
    const int shift = word.substr(1).starts_with('#') - word.substr(1).starts_with('b');
    const std::optional<int> octave = parse_number(word.substr(1 + (shift != 0)), 0, 9);
    const int note = 12 * (octave.value_or(0) + 1) + static_cast<int>(letter) + shift;
    if (!octave || note >= Part::chord) return {};
    return static_cast<uint8_t>(note);
}

float number_for(std::string_view key, std::string_view word, float least, float most) {
    if (const std::optional<float> number = parse_number(word, least, most)) return *number;
    fail("'{}' takes a number from {} to {}, and not '{}'", key, least, most, word);
}

class ScoreReader {
public:
    void read_line(std::string_view line) {
        const Names words = words_of(line);
        for (size_t i = 0; i < words.size(); i += 2) {
            const std::string& key = words[i];
            if (key == "notes") return read_notes(std::span(words).subspan(i + 1));
            const size_t place = choose(key, keys_, "setting");
            if (i + 1 == words.size()) fail("'{}' needs a value after it", key);
            if (place < formats::knob_count) {
                turn(static_cast<Knob>(place), key, words[i + 1]);
            } else {
                set(key, words[i + 1]);
            }
        }
    }

    formats::Score finish() {
        if (drafts_.empty()) fail("it describes no sound; try a line such as `preset coin`");
        formats::Score score;
        for (Draft& draft : drafts_) {
            if (draft.part.notes.empty()) draft.part.notes = {Part::own_pitch};
            if (!draft.own_notes) draft.part.notes.push_back(Part::done);
            if (draft.step > 0)
                draft.part[Knob::step] = max(240 / (tempo_ * draft.step), formats::knob_ranges[0].least);
            score.push_back(std::move(draft.part));
        }
        return score;
    }

private:
    struct Draft {
        Part part;
        float step = 8; ///< How many make a whole note; 0 once `length` has given a time instead.
        bool own_notes = false;
        bool changed = false;
    };

    Draft& draft() {
        if (drafts_.empty()) drafts_.emplace_back();
        drafts_.back().changed = true;
        return drafts_.back();
    }

    void turn(Knob knob, std::string_view key, std::string_view word) {
        const formats::KnobRange& range = formats::knob_ranges[static_cast<size_t>(knob)];
        const std::optional<uint8_t> note = knob == Knob::pitch ? parse_note(word) : std::nullopt;
        draft().part[knob] = note ? formats::note_hertz(*note) : number_for(key, word, range.least, range.most);
        if (knob == Knob::step) draft().step = 0;
    }

    void set(std::string_view key, const std::string& word) {
        if (key == "tempo") {
            if (std::exchange(has_tempo_, true)) fail("there is already a tempo, and a file has only one");
            tempo_ = number_for(key, word, 20, 600);
        } else if (key == "part") {
            if (drafts_.size() == formats::max_parts) fail("a file can have at most {} parts", formats::max_parts);
            if (!has_parts_ && !drafts_.empty())
                fail("the settings above belong to no part; move them below this line");
            has_parts_ = true;
            drafts_.emplace_back();
        } else if (key == "step") {
            draft().step = number_for(key, word, 0.25f, 64);
        } else if (key == "wave") {
            draft().part.wave = formats::Wave(choose(word, split("sine triangle square saw noise"), "wave"));
        } else {
            if (!drafts_.empty() && drafts_.back().changed)
                fail("a preset would undo the settings before it; put it first in its part");
            Names names;
            for (const SynthPreset& preset : synth_presets) names.emplace_back(preset.name);
            read_line(synth_presets[choose(word, names, "preset")].settings);
            draft().own_notes = false;
        }
    }

    void read_notes(std::span<const std::string> bars) {
        std::vector<uint8_t>& notes = draft().part.notes;
        if (!std::exchange(draft().own_notes, true)) notes.clear();
        for (const std::string& bar : bars) {
            for (const std::string& word : split(bar, "|")) read_step(word, notes);
        }
        if (notes.empty()) fail("'notes' needs some notes after it, such as C4 E4 G4");
    }

    static void read_step(const std::string& word, std::vector<uint8_t>& notes) {
        if (word.find_first_not_of(".-x") == word.npos) {
            for (const char sign : word) {
                if (sign == '-' && notes.empty())
                    fail("'-' holds the note before it, and there is none; a rest is '.'");
                notes.push_back(sign == '.' ? Part::rest : sign == '-' ? Part::hold : Part::own_pitch);
            }
            return;
        }
        const Names chord = split(word, "+");
        for (const std::string& name : chord.empty() ? Names{word} : chord) {
            const std::optional<uint8_t> note = parse_note(name);
            if (!note)
                fail(
                    "'{}' is not a note. Write C4, F#3 or Bb2, C4+E4 for a chord, '-' to hold, '.' to rest or 'x' to "
                    "strike, with spaces between notes",
                    word);
            notes.push_back(*note | Part::chord);
        }
        notes.back() &= ~Part::chord;
    }

    Names keys_ = split(std::string(knob_names) + " tempo part step wave preset notes");
    std::vector<Draft> drafts_;
    float tempo_ = 120;
    bool has_tempo_ = false;
    bool has_parts_ = false;
};

void scale_volumes(formats::Score& score, float factor) {
    for (Part& part : score) part[Knob::volume] *= factor;
}

/// The highest sample, whether it is played once or looped.
float peak_of(formats::Score score) {
    constexpr float headroom = 64;
    scale_volumes(score, 1 / headroom);
    const Bytes blob = formats::write_synth(std::move(score));
    const std::optional<formats::CookedSound> sound = formats::read_sound(blob);
    if (!sound)
        fail("it is longer than the limit of {} seconds; raise the tempo or remove notes", formats::max_sound_seconds);
    const auto decoder = formats::open_synth(*sound);
    int32_t peak = 0;
    const auto listen = [&](uint32_t frames) {
        int16_t samples[2][formats::synth_block]{};
        int16_t* const channels[] = {samples[0], samples[1]};
        for (uint32_t done = 0; done < frames; done += formats::synth_block) {
            decoder->read(channels, formats::synth_block);
            for (const auto& channel : samples) {
                for (const int32_t sample : channel) peak = max(peak, abs(sample));
            }
        }
    };
    listen(sound->info.loop_end);
    decoder->loop_back(0);
    listen(sound->info.frames - sound->info.loop_end);
    return static_cast<float>(peak) * headroom / 32768;
}

} // namespace

Bytes cook_synth(std::string_view text, std::string_view name) {
    ScoreReader reader;
    for (size_t line = 1; !text.empty(); ++line) {
        const size_t end = min(text.find('\n'), text.size() - 1) + 1;
        at_place(fmt::format("{}:{}", name, line),
                 [&] { reader.read_line(text.substr(0, min(end, text.find('\n')))); });
        text.remove_prefix(end);
    }
    return at_place(name, [&] {
        formats::Score score = reader.finish();
        // The synthesiser would clip a score that is too loud.
        constexpr float ceiling = 0.98f;
        if (const float peak = peak_of(score); peak > ceiling) scale_volumes(score, ceiling / peak);
        return formats::write_synth(std::move(score));
    });
}

} // namespace pipit::tools
