#pragma once

#include <pipit/abi/reload.hpp>

#include "base/optional_parts.hpp"
#include "base/part.hpp"
#include "engine/loading/loading.hpp"
#include "engine/match/matches.hpp"
#include "engine/replay/recorder.hpp"
#include "engine/replay/replay.hpp"
#include "engine/resume/resume_file.hpp"
#include "engine/services/device_link.hpp"
#include "engine/services/device_requests.hpp"
#include "engine/storage/save_store.hpp"
#include "engine/storage/save_view.hpp"
#include "engine/uploads/uploads.hpp"

namespace pipit::engine {

/// Stands between a game and the platform's storage, services and files. All that comes in is recorded with a tick's
/// input, and all that goes out waits for the end of its tick. A replay is joined to neither device.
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
        std::unique_ptr<LoadingPort> loading; ///< Null if the engine has no `loading`.
        std::unique_ptr<MatchPort> match;     ///< Likewise for `matches`.
        UploadsPart<UploadsPort> uploads;
    };

    Outside(abi::Module* host, Assets& assets, bool replaying, bool resuming, std::unique_ptr<Matches> matches);
    Outside(const Outside&) = delete;
    ~Outside() { work(true); }

    /// See `EngineApi::poll`.
    bool poll() { return work(false) || started_; }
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

    /// Null in a package whose game loads nothing.
    [[nodiscard]] Loading* loading() const { return with_loading ? loading_.get() : nullptr; }
    /// Null in a package whose game has none.
    [[nodiscard]] Matches* matches() const { return with_matches ? matches_.get() : nullptr; }
    /// Null unless game.toml asks for uploads.
    [[nodiscard]] Uploads* uploads() const { return uploads_.get(); }
    /// Null unless the game resumes after a kill. What is asked of it is done by the next `commit` or `leave`.
    [[nodiscard]] ResumeFile* resume_file() { return resume_ ? &*resume_ : nullptr; }
    /// As `abi::StorageJob::folder`.
    [[nodiscard]] const std::string& folder() const { return folder_; }
    [[nodiscard]] bool saving_fails() const { return store_ && store_->status().error != SaveError::none; }
    /// A volume that this device's player has saved, even while the game sees a host's values. With none it is 1.
    [[nodiscard]] float own_level(std::string_view key) const;
    /// The saved values as a snapshot holds them. They last until the next call.
    [[nodiscard]] std::span<const std::byte> values();
    /// False if such bytes are damaged. Otherwise `use_values_read` puts them in place of the game's.
    [[nodiscard]] bool read_values(std::span<const std::byte> bytes);
    void use_values_read() { std::swap(saves_, spare_); }
    /// For a replay that starts again.
    void forget_values();
    /// Saves what the game has asked of the device that lasts.
    void write_requests(Archive& archive) { device_.write_lasting(archive); }
    /// Mutes what `start` has left in `port`, and asks again for what `write_requests` saved.
    void resume(Port& port, Archive& requests);

    // In match/visits.cpp.

    /// Until `take_own_values_back`, the game's values are another player's, and stay off the disk.
    void put_own_values_by();
    void take_own_values_back();
    /// Forgets what was pasted or sent to the last tick, which the other devices of a match never saw.
    void drop_arrivals();
    /// Writes a file beside the saves, and waits for that. Gives its path, or nothing on failure.
    [[nodiscard]] std::string keep_file(abi::Ref<abi::StorageApi> storage, const char* name,
                                        std::span<const std::byte> bytes);

    /// In rehearsal.cpp.
    [[nodiscard]] abi::Ref<abi::RehearsalApi> rehearsal();

private:
    [[nodiscard]] std::span<const std::byte> values_with_their_version();
    /// Lets the saves and the resume file take turns with the storage. True if neither has more to do.
    bool work(bool wait);
    void record(std::span<const std::byte> saves, std::span<const std::byte> loads, Recorder* recorder) const;

    Log log_;
    uint32_t save_version_;
    std::string folder_;
    SaveTable saves_;
    Part<SaveTable, with_matches> own_saves_; ///< While `saves_` are those of a host.
    Part<SaveStore, with_saves> store_;
    std::optional<ResumeFile> resume_;
    SaveTable spare_;
    Buffer<std::byte> values_;
    DeviceLink device_;
    Arrivals arrivals_;
    std::unique_ptr<Loading> loading_;
    std::unique_ptr<Matches> matches_;
    UploadsPart<Uploads> uploads_;
    uint64_t tick_ = 0;
    uint64_t commits_ = 0; ///< Unlike the tick, it never goes back.
    bool started_ = false;
    bool muted_ = false;
    bool rehearsing_ = false;
    bool values_given_ = false; ///< By a rehearsal, since the last tick.
};

} // namespace pipit::engine
