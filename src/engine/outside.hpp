#pragma once

#include "engine/features.hpp"
#include "engine/replay/recorder.hpp"
#include "engine/replay/replay.hpp"
#include "engine/services/device_link.hpp"
#include "engine/services/device_requests.hpp"
#include "engine/storage/save_store.hpp"
#include "engine/storage/save_view.hpp"
#include "formats/settings.hpp"

namespace pipit::engine {

/// Stands between a game and the platform's storage and services. All that comes in is recorded with a tick's input,
/// and all that goes out waits for the end of its tick. A replay is joined to neither device.
class Outside {
public:
    /// Where one instance of a game reads, and leaves its requests.
    struct Port {
        Port(const Outside& outside, Log log);
        void find(abi::InterfaceId id, abi::Interface* out);
        /// Forgets the tick's requests.
        void clear();

        SaveView saves;
        DeviceRequests device;
    };

    Outside(abi::Module* host, const formats::Settings& settings, bool replaying);

    /// See `EngineApi::poll`.
    bool poll() { return !store_ || store_->poll(); }
    /// Fills in its part of a live tick's input. `recorder` may be null.
    void observe(abi::Local& local, Recorder* recorder);
    /// Takes what came with the frame that `replay` has just given.
    void receive(const Replay& replay, Recorder* recorder);
    /// Carries out what `tick` asked for, and clears `port`.
    void commit(Port& port, uint64_t tick, Pads pads);
    /// The game is being suspended or ended, and may never run again.
    void leave();
    /// See `EngineApi::stored`.
    void stored(const abi::SaveKey* key, abi::SaveValue* out);

private:
    void record(std::span<const std::byte> saves, Recorder* recorder) const;

    Log log_;
    uint32_t save_version_;
    SaveTable saves_;
    Part<SaveStore, with_saves> store_;
    SaveTable inspected_;
    DeviceLink device_;
    Arrivals arrivals_;
    uint64_t tick_ = 0;
    bool started_ = false;
};

} // namespace pipit::engine
