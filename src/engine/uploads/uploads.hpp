#pragma once

// The engine's view of statistics, consent and sending crash reports. It is abstract, so that a package which has none
// of them links none of it.

#include <string>

#include <pipit/abi/device.hpp>

#include "base/optional_parts.hpp"

namespace pipit::engine {

class Assets;

/// Owns what `create` or `open_port` gives. Unlike a plain `unique_ptr`, it adds no code to a package with no uploads.
template <class T>
class UploadsPart {
public:
    UploadsPart() = default;
    UploadsPart(const UploadsPart&) = delete;
    ~UploadsPart() {
        if (with_uploads) delete owned_;
    }

    void adopt(T* owned) { owned_ = owned; }
    [[nodiscard]] T* get() const { return with_uploads ? owned_ : nullptr; }
    explicit operator bool() const { return get() != nullptr; }
    T* operator->() const { return owned_; }

private:
    T* owned_ = nullptr;
};

/// Where one instance of a game leaves its events and the player's answers.
class UploadsPort {
public:
    virtual ~UploadsPort() = default;

    virtual void find(abi::InterfaceId id, abi::Interface* out) = 0;
    /// Forgets the tick's requests.
    virtual void clear() = 0;
};

class Uploads {
public:
    virtual ~Uploads() = default;

    [[nodiscard]] virtual UploadsPort* open_port() = 0;
    /// Adds the player's consent to a live tick's input. Only such a tick can change it, so one of a match cannot.
    virtual void observe(abi::DeviceStatus& status) = 0;
    /// Takes over the requests of a tick that will not run again, and sends what is due. If `muted`, it drops them.
    virtual void commit(UploadsPort& port, bool muted) = 0;
    /// Notes a frame at `now`, in nanoseconds. Unless the one before was `moving`, the loop has slept in between.
    virtual void count_frame(int64_t now, bool moving) = 0;
    /// The game is being suspended or ended. It waits for the disk, and never for a server.
    virtual void leave() = 0;
    /// The process is about to end, so no more requests are started.
    virtual void finish() = 0;
};

/// Null unless the pack asks for uploads. `assets` must outlive it, and `game` is as `abi::StorageJob::folder`. In a
/// replay it only opens ports. A package with no uploads has another of these in base/optional_parts.cpp, which gives
/// null.
extern "C" Uploads* pipit_new_uploads(abi::Module* host, const Assets& assets, const std::string& game, bool replaying);

} // namespace pipit::engine
