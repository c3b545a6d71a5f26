#pragma once

#include <poll.h>

#include <memory>
#include <vector>

#include <pipit/base/log.hpp>

#include "platform/fbdev/input_device.hpp"

namespace pipit::platform::fbdev {

/// All of /dev/input, as devices come and go.
class Inputs {
public:
    /// How long Escape or Back is held to quit, in nanoseconds.
    static constexpr int64_t hold_to_quit = 2'000'000'000;

    Inputs(Kernel& kernel, const abi::Screen& screen, Log log);

    /// With the controls that there are now.
    [[nodiscard]] const abi::Screen& screen() const { return screen_; }
    /// Sleeps until there is something to read, or a signal comes, for at most that long.
    void wait(int64_t nanoseconds);
    /// What has happened since the last call. It lasts until the next.
    [[nodiscard]] std::span<const abi::Event> read(int64_t now);

private:
    void find_devices();
    void note_devices();
    void watch_for_quit(int64_t now);

    Kernel& kernel_;
    abi::Screen screen_;
    Descriptor changes_; ///< Readable when the folder changes.
    std::vector<std::unique_ptr<InputDevice>> devices_;
    Buffer<uint32_t> pads_; ///< Those that the engine knows of.
    Buffer<pollfd> files_;
    Events events_;
    bool devices_changed_ = true;
    bool refused_ = false; ///< A device could not be opened for lack of permission.

    bool select_ = false;
    bool start_ = false;
    bool control_ = false;
    std::optional<int64_t> back_since_;
};

} // namespace pipit::platform::fbdev
