#pragma once

#include <android/native_activity.h>

#include "platform/android/sound_stream.hpp"
#include "platform/android/surroundings.hpp"
#include "platform/common/background.hpp"

namespace pipit::platform::android {

/// A thread for what would hold up a frame: it keeps the sound stream open, and surveys the surroundings.
class Errands {
public:
    /// Make it on the UI thread, where it takes the first survey. `speaker` must outlive it.
    Errands(const ANativeActivity& activity, Speaker& speaker, Log log);

    /// It plays and surveys only while it is active.
    void set_active(bool active);
    /// Has it survey again, and try again to open a stream if there is none.
    void wake() { thread_.wake(); }
    [[nodiscard]] Surroundings surroundings();

private:
    void work(Background& thread);
    void serve(const Java& java);

    const ANativeActivity& activity_;
    Log log_;
    std::atomic<bool> active_ = false;
    std::mutex mutex_;
    Surroundings surroundings_;
    SoundStream stream_; ///< The thread's own.
    Background thread_;
};

} // namespace pipit::platform::android
