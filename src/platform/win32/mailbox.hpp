#pragma once

#include <mutex>

#include <pipit/abi/event.hpp>
#include <pipit/base/buffer.hpp>

#include "platform/win32/system.hpp"

namespace pipit::platform::win32 {

/// Carries events from the window's thread to the game's.
class Mailbox {
public:
    Mailbox() {
        posted_.reserve(64);
        taken_.reserve(64);
    }

    void post(const abi::Event& event) {
        const std::lock_guard lock(mutex_);
        posted_.push_back(event);
        SetEvent(arrival_.get());
    }
    /// All that was posted since the last call. It lasts until the next.
    [[nodiscard]] std::span<const abi::Event> take() {
        taken_.clear();
        const std::lock_guard lock(mutex_);
        std::swap(posted_, taken_);
        return taken_;
    }
    /// It is signalled by each post.
    [[nodiscard]] HANDLE arrival() const { return arrival_.get(); }

private:
    std::mutex mutex_;
    Buffer<abi::Event> posted_;
    Buffer<abi::Event> taken_;
    Handle arrival_ = make_event();
};

} // namespace pipit::platform::win32
