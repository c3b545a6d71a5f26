#include "platform/common/executor.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace pipit::platform {
namespace {

/// How long a worker stays awake after its last job. It spans the gaps within a frame, but not those between frames.
constexpr std::chrono::microseconds linger{100};

} // namespace

class Executor::Pool {
public:
    explicit Pool(uint32_t threads);
    ~Pool();

    [[nodiscard]] uint32_t workers() const { return static_cast<uint32_t>(threads_.size()) + 1; }
    void for_each(uint32_t count, abi::ExecutorApi::Job job, void* context);

private:
    void work(uint32_t worker);
    [[nodiscard]] bool wait_for_work();

    // A thread reads these only after it has claimed a job, and `for_each` cannot return until that job is done.
    abi::ExecutorApi::Job job_ = nullptr;
    void* context_ = nullptr;
    uint32_t count_ = 0;

    std::atomic<uint32_t> unclaimed_ = 0;
    std::atomic<uint32_t> unfinished_ = 0;
    std::mutex mutex_;
    std::condition_variable wake_;
    bool stopping_ = false;
    std::vector<std::thread> threads_;
};

Executor::Executor(uint32_t threads) : pool_(std::make_unique<Pool>(threads)) {}

Executor::~Executor() = default;

abi::Ref<abi::ExecutorApi> Executor::api() {
    static constexpr abi::ExecutorApi table{.workers = abi::thunk<&Pool::workers>,
                                            .for_each = abi::thunk<&Pool::for_each>};
    return {&table, pool_.get()};
}

Executor::Pool::Pool(uint32_t threads) {
    // Past eight, drawing is bound by memory.
    if (threads == 0) threads = std::min(std::thread::hardware_concurrency(), 8u);
    for (uint32_t worker = 1; worker < std::min(threads, max_threads); ++worker) {
        threads_.emplace_back([this, worker] {
            while (wait_for_work()) work(worker);
        });
    }
}

Executor::Pool::~Pool() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Executor::Pool::for_each(uint32_t count, abi::ExecutorApi::Job job, void* context) {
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

void Executor::Pool::work(uint32_t worker) {
    for (uint32_t left = unclaimed_; left != 0;) {
        if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
        job_(context_, count_ - left, worker);
        --unfinished_;
        left = unclaimed_;
    }
}

bool Executor::Pool::wait_for_work() {
    using Clock = std::chrono::steady_clock;
    for (const auto until = Clock::now() + linger; Clock::now() < until; std::this_thread::yield()) {
        if (unclaimed_ != 0) return true;
    }
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return stopping_ || unclaimed_ != 0; });
    return !stopping_;
}

} // namespace pipit::platform
