#include "platform/android/background.hpp"

#include <unistd.h>

namespace pipit::platform::android {

Background::Background(const ANativeActivity& activity, Speaker& speaker, Log log)
    : activity_(activity),
      log_(log),
      surroundings_(survey({activity.env, activity.clazz, log}, activity.sdkVersion, false)),
      stream_(speaker, log, abi::thunk<&Background::wake>, this),
      thread_([this] { work(); }) {}

Background::~Background() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake();
    thread_.join();
}

void Background::set_active(bool active) {
    {
        const std::lock_guard lock(mutex_);
        active_ = active;
    }
    wake();
}

void Background::wake() {
    const std::lock_guard lock(mutex_);
    due_ = true;
    woken_.notify_one();
}

Surroundings Background::surroundings() {
    const std::lock_guard lock(mutex_);
    return surroundings_;
}

void Background::work() {
    JNIEnv* env = nullptr;
    if (activity_.vm->AttachCurrentThread(&env, nullptr) != JNI_OK) return;
    const Java java(env, activity_.clazz, log_);
    for (std::unique_lock lock(mutex_); !stopping_;) {
        woken_.wait(lock, [this] { return std::exchange(due_, false); });
        const bool active = active_ && !stopping_;
        lock.unlock();
        serve(java, active);
        lock.lock();
    }
    stream_.close();
    activity_.vm->DetachCurrentThread();
}

void Background::serve(const Java& java, bool active) {
    if (!active) {
        if (stream_.is_open()) usleep(40'000); // The mixer fades out.
        return stream_.close();
    }
    if (stream_.broken()) {
        stream_.close(); // A survey now could not tell whether the system still lists it.
    } else {
        const Surroundings found = survey(java, activity_.sdkVersion, stream_.is_open());
        const std::lock_guard lock(mutex_);
        surroundings_ = found;
    }
    if (stream_.is_open()) return stream_.tune();
    stream_.open();
}

} // namespace pipit::platform::android
