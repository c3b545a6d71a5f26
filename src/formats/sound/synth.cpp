#include "formats/sound/synth.hpp"

#include <algorithm>

#include "formats/sound/synth_note.hpp"

namespace pipit::formats {
namespace {

constexpr int32_t echoes = 2;

int32_t blocks_in(double seconds) {
    return static_cast<int32_t>(__builtin_floor(min(seconds, 1e6) * synth_blocks_per_second + 0.5));
}

/// Walks through the steps of a part, round and round.
struct Cursor {
    size_t next_note = 0;
    uint32_t step = 0;

    /// Calls `strike(note, start, length)` for each note that starts before `until`. None is held past `end`.
    template <class Strike>
    void play(const Part& part, int32_t until, int32_t end, const Strike& strike) {
        const auto time = [&](uint32_t steps) { return min(blocks_in(double{part[Knob::step]} * steps), end); };
        for (; time(step) < min(until, end) && part.notes[next_note] != Part::done; ++step) {
            const size_t first = next_note;
            while (part.notes[next_note++] >= Part::chord) continue;
            if (part.notes[first] > Part::hold) {
                uint32_t holds = 0;
                while (next_note + holds < part.notes.size() && part.notes[next_note + holds] == Part::hold) ++holds;
                for (size_t i = first; i < next_note; ++i)
                    strike(part.notes[i] & ~Part::chord, time(step), time(step + 1 + holds) - time(step));
            }
            next_note %= part.notes.size();
        }
    }
};

class Synth final : public SoundDecoder {
public:
    Synth(Score score, const SoundInfo& info)
        : score_(std::move(score)), channels_(info.channels), end_(static_cast<int32_t>(info.loop_end / synth_block)) {}

    void read(int16_t* const* channels, uint32_t frames) override {
        for (uint32_t done = 0; done < frames;) {
            if (used_ == synth_block) play_block();
            const uint32_t count = min(frames - done, synth_block - used_);
            for (uint32_t channel = 0; channel < channels_; ++channel) {
                for (uint32_t i = 0; i < count; ++i)
                    channels[channel][done + i] = to_sample(block_[channel][used_ + i]);
            }
            done += count;
            used_ += count;
        }
    }

    /// Notes that began earlier come in at their right level and pitch, though not in the phase they would have had.
    void seek(uint32_t frame) override {
        note_count_ = 0;
        rewind(frame);
    }

    /// At the score's own end, the last notes ring on over the first.
    void loop_back(uint32_t frame) override {
        if (frame != 0 || now_ != end_ || used_ != synth_block) note_count_ = 0;
        rewind(frame);
    }

private:
    void rewind(uint32_t frame) {
        cursors_ = {};
        now_ = static_cast<int32_t>(frame / synth_block);
        play_block();
        used_ = frame % synth_block;
    }

    void strike(const Part& part, int32_t note, int32_t age, int32_t length) {
        float volume = part[Knob::volume];
        float pan = part[Knob::pan];
        for (int32_t echo = 0; echo <= echoes && volume > 0 && note_count_ < max_synth_notes; ++echo) {
            if (age < SynthNote::life(part, length)) {
                const float hertz = note == Part::own_pitch ? part[Knob::pitch] : note_hertz(note);
                notes_[note_count_++] = SynthNote(part, hertz, length, age, volume, pan);
            }
            age -= blocks_in(part[Knob::echo_time]);
            volume *= part[Knob::echo];
            pan = pan > 0 ? -0.7f : 0.7f;
        }
    }

    void play_block() {
        for (size_t i = 0; i < score_.size(); ++i) {
            cursors_[i].play(score_[i], now_ + 1, end_, [&](int32_t note, int32_t start, int32_t length) {
                strike(score_[i], note, now_ - start, length);
            });
        }
        std::memset(block_, 0, sizeof block_);
        for (size_t i = note_count_; i-- > 0;) {
            notes_[i].play(block_);
            if (notes_[i].over()) notes_[i] = notes_[--note_count_];
        }
        ++now_;
        used_ = 0;
    }

    Score score_;
    uint32_t channels_;
    int32_t end_;     ///< Of the longest part, in blocks.
    int32_t now_ = 0; ///< The block after `block_`.
    std::array<Cursor, max_parts> cursors_;
    SynthNote notes_[max_synth_notes];
    size_t note_count_ = 0;
    SynthBlock block_{};
    uint32_t used_ = synth_block;
};

} // namespace

double score_seconds(const Score& score) {
    double seconds = 0;
    for (const Part& part : score) {
        const auto steps =
            std::ranges::count_if(part.notes, [](uint8_t note) { return note < Part::chord && note != Part::done; });
        seconds = max(seconds, double{part[Knob::step]} * static_cast<double>(steps));
    }
    return seconds;
}

std::vector<std::byte> write_synth(Score score) {
    const int32_t end = blocks_in(score_seconds(score));
    int32_t last = end;
    bool stereo = false;
    for (const Part& part : score) {
        const int32_t echo = part[Knob::echo] > 0 ? echoes * blocks_in(part[Knob::echo_time]) : 0;
        Cursor().play(part, end, end, [&](int32_t, int32_t start, int32_t length) {
            last = max(last, start + SynthNote::life(part, length) + echo);
        });
        stereo |= echo > 0 || part[Knob::pan] != 0;
    }
    Buffer<std::byte> data;
    Archive(data).parts(score);
    return write_sound({.codec = Codec::synth,
                        .channels = static_cast<uint8_t>(stereo ? 2 : 1),
                        .rate = abi::mix_rate,
                        .frames = static_cast<uint32_t>(last) * synth_block,
                        .loop_end = static_cast<uint32_t>(end) * synth_block},
                       {data.data(), data.size()});
}

std::unique_ptr<SoundDecoder> open_synth(const CookedSound& sound) {
    Score score;
    Archive archive(sound.data);
    archive.parts(score);
    if (!archive.finished() || score.size() > max_parts) return nullptr;
    return std::make_unique<Synth>(std::move(score), sound.info);
}

} // namespace pipit::formats
