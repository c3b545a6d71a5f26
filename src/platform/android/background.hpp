#pragma once

#include <android/native_activity.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "platform/android/sound_stream.hpp"
#include "platform/android/surroundings.hpp"

namespace pipit::platform::android {

/// A thread for what would hold up a frame: it keeps the sound stream open, and surveys the surroundings.
class Background {
public:
    /// Make it on the UI thread, where it takes the first survey. `speaker` must outlive it.
    Background(const ANativeActivity& activity, Speaker& speaker, Log log);
    Background(const Background&) = delete;
    ~Background();

    /// It plays and surveys only while it is active.
    void set_active(bool active);
    /// Has it survey again, and try again to open a stream if there is none.
    void wake();
    [[nodiscard]] Surroundings surroundings();

private:
    void work();
    void serve(const Java& java, bool active);

    const ANativeActivity& activity_;
    Log log_;
    std::mutex mutex_;
    std::condition_variable woken_;
    Surroundings surroundings_;
    bool active_ = false;
    bool due_ = false;
    bool stopping_ = false;
    SoundStream stream_; ///< The thread's own.
    std::thread thread_;
};

} // namespace pipit::platform::android
