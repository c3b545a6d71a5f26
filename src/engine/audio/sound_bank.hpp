#pragma once

#include "formats/pack.hpp"
#include "formats/sound/sound.hpp"

namespace pipit::engine {

/// The sounds of a pack. Only the game's thread calls it, but what it returns lasts, unchanged, as long as it does.
class SoundBank {
public:
    /// A longer sound is decoded as it plays.
    static constexpr uint32_t longest_resident_seconds = 5;

    struct Sound {
        uint32_t id = 0;
        formats::CookedSound cooked;
        std::vector<int16_t> samples; ///< One channel after the other. Empty for a long sound.
    };

    /// `vorbis` is null in a package that leaves it out.
    SoundBank(const formats::Pack& pack, const abi::VorbisApi* vorbis, Log log)
        : pack_(pack), vorbis_(vorbis), log_(log) {}

    /// Null if there is no such sound. The first call checks it, and decodes it if it is short.
    const Sound* find(uint32_t id);
    [[nodiscard]] std::unique_ptr<formats::SoundDecoder> open(const Sound& sound) const {
        return formats::open_sound(sound.cooked, vorbis_);
    }

private:
    const formats::Pack& pack_;
    const abi::VorbisApi* vorbis_;
    Log log_;
    std::vector<std::unique_ptr<Sound>> sounds_; ///< Sorted by id. A damaged one has no frames.
};

} // namespace pipit::engine
