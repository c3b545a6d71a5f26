#include "import/sound.hpp"

#include <ogg/ogg.h>
#include <sndfile.h>

#include <algorithm>
#include <cstdio>
#include <mutex>

#include "formats/sound/vorbis.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

/// A gibibyte of floats.
constexpr uint64_t max_samples = 1 << 28;

/// libsndfile, over bytes in memory.
class SoundFile {
public:
    SoundFile(Bytes bytes, int mode, SF_INFO wanted = {}) : info(wanted), bytes_(std::move(bytes)) {
        SF_VIRTUAL_IO io{length, seek, read, write, tell};
        // The library keeps the reason for a failure to open in a global.
        static std::mutex opening;
        const std::lock_guard lock(opening);
        handle = sf_open_virtual(&io, mode, &info, this);
        if (handle) return;
        if (sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT)
            fail("it is not a WAV, Ogg, FLAC or MP3 file, whatever its name says; export it again as one of those");
        fail("its header is damaged or cut short ({}); export it again", sf_strerror(nullptr));
    }
    SoundFile(const SoundFile&) = delete;
    ~SoundFile() {
        if (handle) sf_close(handle);
    }

    /// Closes the file.
    Bytes finish() {
        sf_close(std::exchange(handle, nullptr));
        return std::move(bytes_);
    }

    SF_INFO info;
    SNDFILE* handle = nullptr;

private:
    static SoundFile& self(void* file) { return *static_cast<SoundFile*>(file); }
    static sf_count_t length(void* file) { return std::ssize(self(file).bytes_); }
    static sf_count_t tell(void* file) { return self(file).place_; }
    static sf_count_t seek(sf_count_t offset, int whence, void* file) {
        const sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(file) : length(file);
        return offset < -origin || offset > INT64_MAX - origin ? -1 : self(file).place_ = origin + offset;
    }
    static sf_count_t read(void* out, sf_count_t count, void* file) {
        count = clamp<sf_count_t>(length(file) - tell(file), 0, count);
        if (count > 0) std::memcpy(out, self(file).bytes_.data() + tell(file), count);
        self(file).place_ += count;
        return count;
    }
    static sf_count_t write(const void* data, sf_count_t count, void* file) {
        self(file).bytes_.resize(max(length(file), tell(file) + count));
        std::memcpy(self(file).bytes_.data() + tell(file), data, count);
        self(file).place_ += count;
        return count;
    }

    Bytes bytes_;
    sf_count_t place_ = 0;
};

/// libsndfile reads what there is of a file that was cut short, and says so only in its log.
bool log_says_cut_short(SNDFILE* file) {
    char log[16384];
    sf_command(file, SFC_GET_LOG_INFO, log, sizeof log);
    return std::ranges::any_of(split(log, "\n"), [](const std::string& line) {
        const Names words = split(line, " :()"); // As in " data : 100 (should be 60)".
        if (words.size() < 5 || (words[0] != "data" && words[0] != "SSND") || words[2] != "should") return false;
        const uint64_t promised = parse_number<uint64_t>(words[1], 0, UINT32_MAX).value_or(0);
        const uint64_t present = parse_number<uint64_t>(words[4], 0, UINT32_MAX).value_or(promised);
        // A program that writes to a pipe cannot go back to fill in the size, and leaves a huge one.
        return promised > present + 1 && promised < 0x7f000000;
    });
}

/// Of an Ogg file it says nothing at all. It passes over damaged pages, and stops after the first of joined files.
void check_ogg_pages(ByteView file) {
    ogg_sync_state state;
    ogg_sync_init(&state);
    const std::unique_ptr<ogg_sync_state, int (*)(ogg_sync_state*)> clear(&state, ogg_sync_clear);
    std::memcpy(ogg_sync_buffer(&state, std::ssize(file)), file.data(), file.size());
    ogg_sync_wrote(&state, std::ssize(file));
    bool ended = false;
    ogg_page page;
    for (size_t place = 0;;) {
        const long size = ogg_sync_pageseek(&state, &page);
        if (size <= 0 && ended) return; // Taggers add bytes at the end.
        if (size <= 0) fail("the file is damaged or cut short at byte {}; copy or export it again", place);
        if (ended && ogg_page_bos(&page)) fail("it is several Ogg files joined together; export it again as one");
        ended = ogg_page_eos(&page) != 0;
        place += size;
    }
}

/// Taggers put an ID3 tag before files of any format, and libsndfile then misjudges the length of some.
ByteView without_leading_tags(ByteView file) {
    constexpr size_t head_size = 10;
    while (file.size() >= head_size && text_of(file).starts_with("ID3")) {
        size_t size = 0;
        for (const std::byte digit : file.subspan(6, 4)) size = size << 7 | (std::to_integer<size_t>(digit) & 0x7f);
        const bool has_footer = (std::to_integer<int>(file[5]) & 0x10) != 0;
        size += has_footer ? 2 * head_size : head_size;
        if (size >= file.size()) fail("the file is cut short in its tag; copy or export it again");
        file = file.subspan(size);
    }
    return file;
}

uint32_t exact_bits(int format) {
    switch (format & SF_FORMAT_SUBMASK) {
        case SF_FORMAT_PCM_S8:
        case SF_FORMAT_PCM_U8:
        case SF_FORMAT_PCM_16:
        case SF_FORMAT_ULAW:
        case SF_FORMAT_ALAW:
        case SF_FORMAT_IMA_ADPCM:
        case SF_FORMAT_MS_ADPCM: return 16;
        case SF_FORMAT_PCM_24: return 24;
        default: return 0;
    }
}

void read_loop(SNDFILE* file, Recording& sound) {
    SF_INSTRUMENT instrument{};
    if (!sf_command(file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) || instrument.loop_count == 0) return;
    // Editors disagree on whether the end is in the loop, so one that runs to the end may be a frame too long.
    const auto end = static_cast<uint32_t>(min<size_t>(instrument.loops[0].end, sound.frames()));
    if (instrument.loops[0].start >= end) return;
    sound.loop_start = instrument.loops[0].start;
    sound.loop_end = end;
}

} // namespace

Recording import_sound(ByteView bytes) {
    if (bytes.empty()) fail("the file is empty; export the sound again");
    bytes = without_leading_tags(bytes);
    if (text_of(bytes).starts_with("OggS")) check_ogg_pages(bytes);
    const SoundFile file({bytes.begin(), bytes.end()}, SFM_READ);
    const SF_INFO& info = file.info;
    if (log_says_cut_short(file.handle)) fail("the file is cut short; copy or export it again");

    Recording sound{static_cast<uint32_t>(info.samplerate), static_cast<uint32_t>(info.channels)};
    sound.bits = exact_bits(info.format);
    const auto most_frames =
        static_cast<sf_count_t>(min(uint64_t{formats::max_sound_seconds} * sound.rate, max_samples / sound.channels));
    const auto check_length = [&](sf_count_t frames) {
        if (frames > most_frames)
            fail("it is longer than the limit of {} seconds; cut it into parts", most_frames / sound.rate);
    };
    const bool length_known = info.frames != SF_COUNT_MAX;
    if (length_known) check_length(info.frames);

    constexpr sf_count_t piece = 4096;
    std::vector<float> buffer(piece * sound.channels);
    // Asked for more than there is, the FLAC decoder would take a tag at the end for damage.
    const auto left = [&] { return info.frames - static_cast<sf_count_t>(sound.frames()); };
    while (const sf_count_t count = sf_readf_float(file.handle, buffer.data(), min(piece, left()))) {
        sound.samples.insert(sound.samples.end(), buffer.begin(), buffer.begin() + count * sound.channels);
        check_length(static_cast<sf_count_t>(sound.frames()));
        if (sf_error(file.handle) != SF_ERR_NO_ERROR) break;
    }
    // An MP3's length may be only an estimate.
    const sf_count_t slack = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG ? info.frames / 50 + 2304 : 0;
    if (sf_error(file.handle) != SF_ERR_NO_ERROR ||
        (length_known && std::cmp_less(sound.frames() + slack, info.frames)))
        fail("the file is damaged or cut short, {:.2f} seconds in; copy or export it again",
             static_cast<double>(sound.frames()) / sound.rate);
    if (sound.samples.empty()) fail("it holds no samples; export the sound again");
    if (!std::ranges::all_of(sound.samples, is_finite)) fail("it holds samples that are not numbers; export it again");
    read_loop(file.handle, sound);
    return sound;
}

Recording decode_cooked(ByteView blob) {
    const std::optional<formats::CookedSound> cooked = formats::read_sound(blob);
    const auto decoder = cooked ? formats::open_sound(*cooked, formats::pipit_vorbis_api()) : nullptr;
    if (!decoder) fail("the engine cannot decode it");
    const formats::SoundInfo& info = cooked->info;
    const std::vector<int16_t> planes = formats::decode_all(*decoder, info);
    Recording sound{info.rate, info.channels, std::vector<float>(planes.size()), 16, info.loop_start, info.loop_end};
    for (size_t i = 0; i < planes.size(); ++i)
        sound.samples[i] = planes[i % info.channels * info.frames + i / info.channels] / 32768.0f;
    return sound;
}

Bytes encode_wav(const Recording& sound) {
    const int subtype = sound.bits == 16 ? SF_FORMAT_PCM_16 : sound.bits == 24 ? SF_FORMAT_PCM_24 : SF_FORMAT_FLOAT;
    SoundFile file({}, SFM_WRITE,
                   {0, static_cast<int>(sound.rate), static_cast<int>(sound.channels), SF_FORMAT_WAV | subtype});
    // With clipping on, whole numbers are scaled as they are when read. A peak chunk would hold the time of day.
    sf_command(file.handle, SFC_SET_CLIPPING, nullptr, SF_TRUE);
    sf_command(file.handle, SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
    sf_write_float(file.handle, sound.samples.data(), std::ssize(sound.samples));
    return file.finish();
}

} // namespace pipit::tools
