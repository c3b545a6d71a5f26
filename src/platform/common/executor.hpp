#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include <pipit/abi/module.hpp>

namespace pipit::platform {

/// Runs jobs on a few threads, the caller's included. Use it from one thread, and not from within a job.
class Executor {
public:
    static constexpr uint32_t max_threads = 64;

    /// `threads` counts the caller, so 1 starts none; 0 suits the machine.
    explicit Executor(uint32_t threads);
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    ~Executor();

    [[nodiscard]] abi::Ref<abi::ExecutorApi> api();

private:
    [[nodiscard]] uint32_t workers() const { return static_cast<uint32_t>(threads_.size()) + 1; }
    void for_each(uint32_t count, abi::ExecutorApi::Job job, void* context);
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

} // namespace pipit::platform
