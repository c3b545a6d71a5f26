#include "platform/common/storage.hpp"

namespace pipit::platform {

Storage::Storage(Disk& disk, bool threaded) : disk_(disk) {
    if (threaded) worker_ = std::thread([this] { serve(); });
}

Storage::~Storage() {
    if (!worker_.joinable()) return;
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    worker_.join();
}

abi::Ref<abi::StorageApi> Storage::api() {
    static constexpr abi::StorageApi table{.submit = abi::thunk<&Storage::submit>,
                                           .answer = abi::thunk<&Storage::answer>};
    return {&table, this};
}

void Storage::submit(const abi::StorageJob* job) {
    job_ = *job;
    if (!worker_.joinable()) return run_job();
    {
        const std::lock_guard lock(mutex_);
        busy_ = true;
    }
    changed_.notify_all();
}

bool Storage::answer(bool wait, abi::StorageAnswer* out) {
    std::unique_lock lock(mutex_);
    if (wait) changed_.wait(lock, [this] { return !busy_; });
    if (!busy_) *out = answer_;
    return !busy_;
}

void Storage::serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [this] { return busy_ || stopping_; });
        if (!busy_) return;
        lock.unlock();
        run_job();
        lock.lock();
        busy_ = false;
        changed_.notify_all();
    }
}

void Storage::run_job() {
    if (place_.empty()) place_ = disk_.choose_folder(job_.folder);
    contents_.clear();
    files_.clear();
    answer_ = {.place = place_.c_str()};
    for (const abi::StorageStep& step : job_.steps) {
        DiskFile file;
        const DiskResult result = full_ && step.action == abi::StorageAction::write
                                      ? DiskResult{abi::StorageError::full, "the simulated disk is full"}
                                      : disk_.run(step, file);
        answer_.error = result.error;
        answer_.reason = result.reason;
        if (result.error != abi::StorageError::none) break;
        ++answer_.steps_done;
        if (step.action != abi::StorageAction::read) continue;
        files_.push_back({file.exists, abi::array_of(file.bytes)});
        contents_.push_back(std::move(file.bytes));
    }
    answer_.files = abi::array_of(files_);
}

} // namespace pipit::platform
