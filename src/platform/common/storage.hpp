#pragma once

#include <atomic>
#include <optional>

#include "platform/common/disk.hpp"
#include "platform/common/worker.hpp"

namespace pipit::platform {

/// A storage device on a `Disk`, for one game.
class Storage {
public:
    /// `disk` must outlive this. Unless `threaded`, a job is over as soon as it is submitted, which suits a disk in
    /// memory and makes a run repeatable.
    Storage(Disk& disk, bool threaded);
    Storage(const Storage&) = delete;

    [[nodiscard]] abi::Ref<abi::StorageApi> api();
    /// Makes every write fail as on a full disk, or ends that.
    void set_full(bool full) { full_ = full; }
    [[nodiscard]] bool full() const { return full_; }

private:
    void submit(const abi::StorageJob* job);
    bool answer(bool wait, abi::StorageAnswer* out);
    void run_job();

    Disk& disk_;
    std::string place_;
    // The worker's, while a job is under way.
    abi::StorageJob job_;
    abi::StorageAnswer answer_;
    std::vector<Buffer<std::byte>> contents_;
    std::vector<abi::StoredFile> files_;

    std::atomic<bool> full_ = false;
    std::optional<Worker> worker_; ///< Last, since it uses the rest.
};

} // namespace pipit::platform
