#include "engine/replay/recorder.hpp"

namespace pipit::engine {

using recording::Tag;

Recorder::Recorder(abi::Ref<abi::PlatformApi> platform, recording::Origin origin) : platform_(platform) {
    record_.reserve(2 * sizeof last_);
    recording::Signature signature;
    Archive(record_).parts(signature.magic, signature.version);
    send();
    begin().parts(origin);
    write(Tag::origin);
}

void Recorder::screen(abi::Screen screen) {
    begin().parts(screen);
    write(Tag::screen);
}

void Recorder::parcel(recording::Parcel kind, std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const size_t size = min<size_t>(bytes.size(), UINT16_MAX - sizeof kind);
        begin().parts(kind);
        std::memcpy(record_.extend(size), bytes.data(), size);
        write(Tag::parcel);
        bytes = bytes.subspan(size);
    }
}

void Recorder::frame(const abi::InputFrame& frame) {
    const auto bytes = std::bit_cast<recording::FrameBytes>(frame);
    const bool same = std::memcmp(bytes.data(), last_.data(), bytes.size()) == 0;
    // The first repeat is written as an empty frame. It tells a replay that a crash may have lost more of the same.
    if (std::exchange(resting_, same) && same && repeats_ < UINT8_MAX) {
        ++repeats_;
        return;
    }
    Archive body = begin();
    for (size_t first = 0; first < bytes.size(); ++first) {
        if (bytes[first] == last_[first]) continue;
        // A run takes in any gap that is cheaper than starting another.
        const size_t limit = min<size_t>(first + UINT8_MAX, bytes.size());
        size_t last = first;
        for (size_t i = first + 1; i < limit && i <= last + recording::run_head_size + 1; ++i) {
            if (bytes[i] != last_[i]) last = i;
        }
        auto offset = static_cast<uint16_t>(first);
        auto length = static_cast<uint8_t>(last + 1 - first);
        body.parts(offset, length);
        std::memcpy(record_.extend(length), &bytes[first], length);
        first = last;
    }
    last_ = bytes;
    write(Tag::frame);
}

void Recorder::check(std::optional<uint64_t> hash) {
    begin().parts(hash);
    write(Tag::check);
}

void Recorder::end() {
    begin();
    write(Tag::end);
}

Archive Recorder::begin() {
    record_.resize(sizeof(recording::Head));
    return Archive(record_);
}

void Recorder::write(Tag tag) {
    const recording::Head head{tag, std::exchange(repeats_, 0), static_cast<uint16_t>(record_.size() - sizeof head)};
    std::memcpy(record_.data(), &head, sizeof head);
    checksum_ = recording::checksum(record_, checksum_);
    Archive(record_).parts(checksum_);
    send();
}

void Recorder::send() {
    const abi::Bytes bytes = abi::array_of(record_);
    platform_.call(&abi::PlatformApi::record, &bytes);
}

} // namespace pipit::engine
