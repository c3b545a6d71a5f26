#include "platform/android/errands.hpp"

#include <unistd.h>

namespace pipit::platform::android {

Errands::Errands(const ANativeActivity& activity, Speaker& speaker, Log log)
    : activity_(activity),
      log_(log),
      surroundings_(survey({activity.env, activity.clazz, log}, activity.sdkVersion, false)),
      stream_(speaker, log, abi::thunk<&Errands::wake>, this),
      thread_([this](Background& thread) { work(thread); }) {}

void Errands::set_active(bool active) {
    active_ = active;
    wake();
}

Surroundings Errands::surroundings() {
    const std::lock_guard lock(mutex_);
    return surroundings_;
}

void Errands::work(Background& thread) {
    JNIEnv* env = nullptr;
    if (activity_.vm->AttachCurrentThread(&env, nullptr) != JNI_OK) return;
    const Java java(env, activity_.clazz, log_);
    while (thread.rest_until_woken()) serve(java);
    stream_.close();
    activity_.vm->DetachCurrentThread();
}

void Errands::serve(const Java& java) {
    if (!active_) {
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
