#pragma once

#include <pipit/abi/platform.hpp>

#include "engine/replay/format.hpp"

namespace pipit::engine {

/// Writes a recording through the platform, a whole record at a time.
class Recorder {
public:
    Recorder(abi::Ref<abi::PlatformApi> platform, recording::Origin origin);

    void screen(abi::Screen screen);
    /// Call it before `frame`. An empty one is left out.
    void parcel(recording::Parcel kind, std::span<const std::byte> bytes);
    /// Call it before the game sees the frame, so that input that crashes the game is kept.
    void frame(const abi::InputFrame& frame);
    /// Notes the state's hash after the last frame, if the game has one.
    void check(std::optional<uint64_t> hash);
    void end();

private:
    /// Starts a record, and gives an archive for its body.
    Archive begin();
    void write(recording::Tag tag);
    void send();

    abi::Ref<abi::PlatformApi> platform_;
    Buffer<std::byte> record_;
    recording::FrameBytes last_{};
    uint32_t checksum_ = 0;
    uint8_t repeats_ = 0;
    bool resting_ = false; ///< The last frame written changed nothing.
};

} // namespace pipit::engine
