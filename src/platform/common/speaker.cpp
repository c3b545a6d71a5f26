#include "platform/common/speaker.hpp"

#include <algorithm>

namespace pipit::platform {
namespace {

/// 16-bit stereo, which every program reads.
struct WavHeader {
    char riff[4] = {'R', 'I', 'F', 'F'};
    uint32_t riff_size = 0;
    char wave[8] = {'W', 'A', 'V', 'E', 'f', 'm', 't', ' '};
    uint32_t format_size = 16;
    uint16_t encoding = 1;
    uint16_t channels = 2;
    uint32_t rate = abi::mix_rate;
    uint32_t bytes_per_second = 4 * abi::mix_rate;
    uint16_t frame_size = 4;
    uint16_t bits = 16;
    char data[4] = {'d', 'a', 't', 'a'};
    uint32_t data_size = 0;
};

/// Some readers take the sizes as signed. It is also what readers take to mean "to the end of the file", so what a run
/// heard before it crashed can be played.
constexpr uint32_t max_data_size = 0x7ffff000;

/// How many frames are mixed at a time for a 16-bit device.
constexpr uint32_t piece = 1024;

} // namespace

void Speaker::pull(float* out, uint32_t frames) {
    if (!plugged_) {
        reopen();
        std::fill_n(out, 2 * frames, 0);
        return;
    }
    if (fresh_.exchange(false)) mixer_.call(&abi::MixerApi::reopen);
    mixer_.call(&abi::MixerApi::pull, out, frames);
}

void Speaker::pull(int16_t* out, uint32_t frames) {
    float samples[2 * piece];
    for (uint32_t count = 0; frames > 0; frames -= count) {
        pull(samples, count = min(frames, piece));
        for (uint32_t i = 0; i < 2 * count; ++i)
            *out++ = static_cast<int16_t>(min(round_to_int(samples[i] * 32768), 32767));
    }
}

void warn_of_no_sound(const Log& log, const char* cause) {
    log.warning("no sound until a device can be opened: %s", cause);
}

Result<> SimulatedDevice::capture_to(const std::string& path) {
    Result<File> file = create_file(path);
    if (!file) return file.error();
    path_ = path;
    file_ = std::move(*file);
    return write_header(max_data_size);
}

void SimulatedDevice::play_ticks(uint64_t ticks) {
    const uint64_t before = tick_frames_;
    skip_ticks(ticks);
    play(tick_frames_ - min(before, tick_frames_)); // A snapshot may have taken the game back.
}

void SimulatedDevice::pass_time(int64_t now, bool suspended) {
    const int64_t passed = clamp<int64_t>(now - std::exchange(now_, now), 0, longest_suspension);
    if (suspended) play(static_cast<uint64_t>(passed * abi::mix_rate + 500'000'000) / 1'000'000'000);
}

Result<> SimulatedDevice::finish() {
    // A pipe cannot go back, and keeps the first header.
    if (file_ && status_ && std::fseek(file_.get(), 0, SEEK_SET) == 0) status_ = write_header(data_size_);
    file_.reset();
    return status_;
}

void SimulatedDevice::play(uint64_t frames) {
    while (frames > 0) {
        const auto count = static_cast<uint32_t>(min<uint64_t>(frames, piece));
        frames -= count;
        if (!file_ || !status_) { // Rounding the samples takes longer than mixing them.
            float unheard[2 * piece];
            speaker_.pull(unheard, count);
            continue;
        }
        int16_t whole[2 * piece];
        speaker_.pull(whole, count);
        if (4 * count > max_data_size - data_size_) {
            status_ = Error{path_ + ": a WAV file holds only the first three hours; make the run shorter"};
            continue;
        }
        status_ = append(file_, path_, std::as_bytes(std::span(whole, 2 * count)));
        data_size_ += 4 * count;
    }
}

Result<> SimulatedDevice::write_header(uint32_t data_size) {
    const WavHeader header{.riff_size = data_size + uint32_t{sizeof(WavHeader)} - 8, .data_size = data_size};
    return append(file_, path_, std::as_bytes(std::span(&header, 1)));
}

} // namespace pipit::platform
