#pragma once

#include <atomic>

#include "platform/common/speaker.hpp"

namespace pipit::platform::android {

/// An AAudio stream that plays a speaker. Its calls may block for long, so they are not for the UI thread.
class SoundStream {
public:
    /// `on_break` is called, on a thread of AAudio's, when `broken` becomes true.
    SoundStream(Speaker& speaker, Log log, void (*on_break)(void*), void* context)
        : speaker_(speaker), log_(log), on_break_(on_break), context_(context) {}
    SoundStream(const SoundStream&) = delete;
    ~SoundStream() { close(); }

    /// Opens the system's current device and starts. It warns only of the first failure.
    void open();
    void close();
    [[nodiscard]] bool is_open() const { return stream_ != nullptr; }
    /// True once the device has gone, as when earphones are plugged in.
    [[nodiscard]] bool broken() const { return broken_; }
    /// Trades a little latency for safety if the device has run dry since the last call.
    void tune();

private:
    /// Calls a function of libaaudio. Debian has no header for it, so it is found by name.
    template <class Result = int32_t, class... Arguments>
    Result aaudio(const char* name, Arguments... arguments);
    [[nodiscard]] int32_t start();

    Speaker& speaker_;
    Log log_;
    void (*on_break_)(void*);
    void* context_;
    void* library_ = nullptr;
    void* stream_ = nullptr;
    int32_t underruns_ = 0;
    bool warned_ = false;
    std::atomic<bool> broken_ = false;
};

} // namespace pipit::platform::android
