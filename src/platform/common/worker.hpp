#pragma once

#include <memory>

namespace pipit::platform {

/// Runs one job, again and again, on a thread of its own. Use it from one thread.
class Worker {
public:
    Worker(void (*job)(void* context), void* context);
    /// Waits for a job that has been started.
    ~Worker();

    /// The last job is over.
    void start();
    /// True if the job is over. With `wait`, it blocks until it is.
    [[nodiscard]] bool over(bool wait);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace pipit::platform
