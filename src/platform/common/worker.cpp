#include "platform/common/worker.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace pipit::platform {

struct Worker::State {
    std::mutex mutex;
    std::condition_variable changed;
    bool busy = false;
    bool stopping = false;
    std::thread thread;

    void raise(bool& flag) {
        {
            const std::lock_guard lock(mutex);
            flag = true;
        }
        changed.notify_all();
    }
};

Worker::Worker(void (*job)(void*), void* context) : state_(std::make_unique<State>()) {
    state_->thread = std::thread([&state = *state_, job, context] {
        std::unique_lock lock(state.mutex);
        for (;;) {
            state.changed.wait(lock, [&state] { return state.busy || state.stopping; });
            if (!state.busy) return;
            lock.unlock();
            job(context);
            lock.lock();
            state.busy = false;
            state.changed.notify_all();
        }
    });
}

Worker::~Worker() {
    state_->raise(state_->stopping);
    state_->thread.join();
}

void Worker::start() { state_->raise(state_->busy); }

bool Worker::over(bool wait) {
    std::unique_lock lock(state_->mutex);
    if (wait) state_->changed.wait(lock, [this] { return !state_->busy; });
    return !state_->busy;
}

} // namespace pipit::platform
