#include "platform/common/executor.hpp"

#include <algorithm>

namespace pipit::platform {
namespace {

/// How long a worker stays awake after its last job. It spans the gaps within a frame, but not those between frames.
constexpr std::chrono::microseconds linger{100};

} // namespace

Executor::Executor(uint32_t threads) {
    // Past eight, drawing is bound by memory.
    if (threads == 0) threads = std::min(std::thread::hardware_concurrency(), 8u);
    for (uint32_t worker = 1; worker < std::min(threads, max_threads); ++worker) {
        threads_.emplace_back([this, worker] {
            while (wait_for_work()) work(worker);
        });
    }
}

Executor::~Executor() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

abi::Ref<abi::ExecutorApi> Executor::api() {
    static constexpr abi::ExecutorApi table{.workers = abi::thunk<&Executor::workers>,
                                            .for_each = abi::thunk<&Executor::for_each>};
    return {&table, this};
}

void Executor::for_each(uint32_t count, abi::ExecutorApi::Job job, void* context) {
    if (count <= 1 || threads_.empty()) {
        for (uint32_t index = 0; index < count; ++index) job(context, index, 0);
        return;
    }
    job_ = job;
    context_ = context;
    count_ = count;
    unfinished_ = count;
    {
        const std::lock_guard lock(mutex_);
        unclaimed_ = count;
    }
    wake_.notify_all();
    // A worker that is slow to wake delays nothing: the caller takes its share, and waits only for jobs under way.
    work(0);
    while (unfinished_ != 0) std::this_thread::yield();
}

void Executor::work(uint32_t worker) {
    for (uint32_t left = unclaimed_; left != 0;) {
        if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
        job_(context_, count_ - left, worker);
        --unfinished_;
        left = unclaimed_;
    }
}

bool Executor::wait_for_work() {
    using Clock = std::chrono::steady_clock;
    for (const auto until = Clock::now() + linger; Clock::now() < until; std::this_thread::yield()) {
        if (unclaimed_ != 0) return true;
    }
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || unclaimed_ != 0; });
    return !stopping_;
}

} // namespace pipit::platform
