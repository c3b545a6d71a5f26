#include "platform/common/storage.hpp"

namespace pipit::platform {

Storage::Storage(Disk& disk, bool threaded) : disk_(disk) {
    if (threaded) worker_.emplace(abi::thunk<&Storage::run_job>, this);
}

abi::Ref<abi::StorageApi> Storage::api() {
    static constexpr abi::StorageApi table{.submit = abi::thunk<&Storage::submit>,
                                           .answer = abi::thunk<&Storage::answer>};
    return {&table, this};
}

void Storage::submit(const abi::StorageJob* job) {
    job_ = *job;
    if (!worker_) return run_job();
    worker_->start();
}

bool Storage::answer(bool wait, abi::StorageAnswer* out) {
    if (worker_ && !worker_->over(wait)) return false;
    *out = answer_;
    return true;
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
