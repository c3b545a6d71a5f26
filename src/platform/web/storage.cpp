#include "platform/web/storage.hpp"

#include "platform/web/bridge.hpp"

using pipit::abi::StorageAction;
using pipit::abi::StorageError;

PIPIT_FROM_SCRIPT(add_storage_step)
void script_add_storage_step(StorageAction action, const char* name, const char* new_name, const std::byte* bytes,
                             uint32_t size);
PIPIT_FROM_SCRIPT(start_storage_job) void script_start_storage_job(const char* folder);
/// How many files were read, or -1 while the job goes on. It gives the reason, the place, and then each file.
PIPIT_FROM_SCRIPT(storage_answer) int32_t script_storage_answer(StorageError* error, uint32_t* steps_done);

namespace pipit::platform::web {
namespace {

void submit(void* /*self*/, const abi::StorageJob* job) {
    for (const abi::StorageStep& step : job->steps)
        script_add_storage_step(step.action, step.name, step.new_name, step.bytes.data, step.bytes.count);
    script_start_storage_job(job->folder);
}

} // namespace

abi::Ref<abi::StorageApi> Storage::api() {
    static constexpr abi::StorageApi table{.submit = submit, .answer = abi::thunk<&Storage::answer>};
    return {&table, this};
}

bool Storage::answer(bool /*wait*/, abi::StorageAnswer* out) {
    const int32_t count = script_storage_answer(&out->error, &out->steps_done);
    if (count < 0) return false;
    receive(reason_);
    receive(place_);
    contents_ = std::vector<Buffer<char>>(static_cast<size_t>(count));
    files_.clear();
    for (Buffer<char>& bytes : contents_) {
        const bool exists = receive(bytes);
        files_.push_back({exists, abi::array_of(std::as_bytes(std::span(bytes)))});
    }
    out->reason = reason_.data();
    out->place = place_.data();
    out->files = abi::array_of(files_);
    return true;
}

} // namespace pipit::platform::web
