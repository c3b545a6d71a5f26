#pragma once

#include <memory>

#include <pipit/abi/module.hpp>

namespace pipit::platform {

/// Runs jobs on a few threads, the caller's included. Use it from one thread, and not from within a job.
class Executor {
public:
    static constexpr uint32_t max_threads = 64;

    /// `threads` counts the caller, so 1 starts none; 0 suits the machine.
    explicit Executor(uint32_t threads);
    ~Executor();

    [[nodiscard]] abi::Ref<abi::ExecutorApi> api();

private:
    class Pool;
    std::unique_ptr<Pool> pool_;
};

} // namespace pipit::platform
