// The Android platform's entry point. It joins the callbacks of a NativeActivity, and of java/PipitActivity, to a game.

#include <android/log.h>

#include "platform/android/app.hpp"
#include "platform/android/display.hpp"

namespace pipit::platform::android {
namespace {

/// What PipitActivity forwards, with the value that comes with it.
enum class Signal : jint {
    frame, ///< the time
    back,
    screen,
    device,
    device_gone, ///< the device's id
    audio_focus, ///< the change
    trim_memory, ///< the level
    enter,
};

Log system_log() {
    const Log::Sink write = [](void*, LogLevel level, const char* line) {
        __android_log_write(ANDROID_LOG_INFO + static_cast<int>(level), "pipit", line);
    };
    return {write, nullptr};
}

/// All that one activity has. It outlives its game, since input must be answered until the activity is destroyed.
class Activity {
public:
    explicit Activity(ANativeActivity& native) : native_(native), java_(native.env, native.clazz, system_log()) {
        constexpr int32_t stream_music = 3;
        const Java::Scope scope(java_);
        if (bind_to_java()) {
            listen();
            go_edge_to_edge(java_, native.sdkVersion);
            java_.call(native.clazz, "android/app/Activity.setVolumeControlStream(I)V", {stream_music});
            app_.emplace(native, java_, system_log());
        }
        if (!app_ || app_->over()) end();
    }
    Activity(const Activity&) = delete;
    ~Activity() {
        const Java::Scope scope(java_);
        app_.reset();
        if (!bound_) return;
        stop_listening();
        java_.set(native_.clazz, handle_field, 0);
    }

    static Activity& of(ANativeActivity* native) { return *static_cast<Activity*>(native->instance); }

    /// Calls a function of the game, if there still is one.
    template <auto function, class... Arguments>
    static void tell(ANativeActivity* native, Arguments... arguments) {
        of(native).with_app([&](App& app) { (app.*function)(arguments...); });
    }

    void set_input_queue(AInputQueue* queue) {
        if (queue_) AInputQueue_detachLooper(queue_);
        queue_ = queue;
        const ALooper_callbackFunc on_ready = [](int, int, void* self) {
            static_cast<Activity*>(self)->read_input();
            return 1;
        };
        if (queue) AInputQueue_attachLooper(queue, ALooper_forThread(), 0, on_ready, this);
    }

private:
    static constexpr char handle_field[] = "pipit/PipitActivity.handle:J";

    void with_app(const auto& use) {
        if (!app_) return;
        const Java::Scope scope(java_);
        use(*app_);
        if (app_->over()) end();
    }

    /// The game goes at once, as the next launch may come before `onDestroy` and needs the lock on the saves.
    void end() {
        app_.reset();
        ANativeActivity_finish(&native_);
    }

    [[nodiscard]] bool bind_to_java() {
        const auto receive = +[](JNIEnv*, jclass, jlong handle, jint what, jlong value) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            if (handle != 0) reinterpret_cast<Activity*>(handle)->signal(static_cast<Signal>(what), value);
        };
        const JNINativeMethod method{"signal", "(JIJ)V", reinterpret_cast<void*>(receive)};
        JNIEnv* env = native_.env;
        bound_ = env->RegisterNatives(env->GetObjectClass(native_.clazz), &method, 1) == JNI_OK;
        if (bound_) {
            java_.set(native_.clazz, handle_field, reinterpret_cast<uintptr_t>(this));
        } else {
            env->ExceptionClear();
            system_log().error(
                "the activity is no pipit.PipitActivity; name that class, or a subclass, in the manifest");
        }
        return bound_;
    }

    // With no handler, each listener is called on this thread.
    void listen() const {
        java_.call(java_.service("display"),
                   "android/hardware/display/DisplayManager.registerDisplayListener("
                   "Landroid/hardware/display/DisplayManager$DisplayListener;Landroid/os/Handler;)V",
                   {native_.clazz, jobject{}});
        java_.call(java_.service("input"),
                   "android/hardware/input/InputManager.registerInputDeviceListener("
                   "Landroid/hardware/input/InputManager$InputDeviceListener;Landroid/os/Handler;)V",
                   {native_.clazz, jobject{}});
        if (native_.sdkVersion < 33) return;
        // The system gives Back either to this or as a key, as the manifest and its version decide.
        constexpr int32_t default_priority = 0;
        jobject dispatcher = java_
                                 .call(native_.clazz,
                                       "android/app/Activity.getOnBackInvokedDispatcher()"
                                       "Landroid/window/OnBackInvokedDispatcher;")
                                 .l;
        jobject callback = java_.call(native_.clazz, "pipit/PipitActivity.newBackCallback()Ljava/lang/Object;").l;
        java_.call(dispatcher,
                   "android/window/OnBackInvokedDispatcher.registerOnBackInvokedCallback("
                   "ILandroid/window/OnBackInvokedCallback;)V",
                   {default_priority, callback});
    }

    void stop_listening() const {
        java_.call(java_.service("display"),
                   "android/hardware/display/DisplayManager.unregisterDisplayListener("
                   "Landroid/hardware/display/DisplayManager$DisplayListener;)V",
                   {native_.clazz});
        java_.call(java_.service("input"),
                   "android/hardware/input/InputManager.unregisterInputDeviceListener("
                   "Landroid/hardware/input/InputManager$InputDeviceListener;)V",
                   {native_.clazz});
    }

    void signal(Signal what, int64_t value) {
        constexpr int32_t running_low = 10, running_critical = 15; // Higher levels only say that the game is hidden.
        const auto number = static_cast<int32_t>(value);
        // The system hands over a frame's touches just before the frame, and the looper has yet to notice.
        if (what == Signal::frame) read_input();
        with_app([&](App& app) {
            switch (what) {
                case Signal::frame: return app.frame(value);
                case Signal::back: return app.note_back();
                case Signal::screen: return app.note_screen_change();
                case Signal::device: return app.note_device_change();
                case Signal::device_gone: return app.note_device_gone(number);
                case Signal::audio_focus: return app.note_audio_focus(number);
                case Signal::enter: return app.note_enter();
                case Signal::trim_memory:
                    if (number == running_low || number == running_critical) app.note_low_memory();
            }
        });
    }

    void read_input() {
        for (AInputEvent* event = nullptr; queue_ && AInputQueue_getEvent(queue_, &event) >= 0;) {
            if (AInputQueue_preDispatchEvent(queue_, event)) continue; // It comes again if no input method wants it.
            AInputQueue_finishEvent(queue_, event, app_ && app_->handle(event));
        }
    }

    ANativeActivity& native_;
    Java java_;
    bool bound_ = false;
    AInputQueue* queue_ = nullptr;
    std::optional<App> app_;
};

void set_callbacks(ANativeActivityCallbacks& on) {
    using Native = ANativeActivity*;
    on.onResume = [](Native native) { Activity::tell<&App::set_resumed>(native, true); };
    on.onPause = [](Native native) { Activity::tell<&App::set_resumed>(native, false); };
    on.onDestroy = [](Native native) { delete &Activity::of(native); };
    on.onWindowFocusChanged = [](Native native, int focus) { Activity::tell<&App::set_focus>(native, focus != 0); };
    on.onNativeWindowCreated = &Activity::tell<&App::set_window, ANativeWindow*>;
    on.onNativeWindowResized = [](Native native, ANativeWindow*) { Activity::tell<&App::note_screen_change>(native); };
    on.onNativeWindowRedrawNeeded = [](Native native, ANativeWindow*) { Activity::tell<&App::redraw>(native); };
    on.onNativeWindowDestroyed = [](Native native, ANativeWindow*) {
        Activity::tell<&App::set_window>(native, nullptr);
    };
    on.onInputQueueCreated = [](Native native, AInputQueue* queue) { Activity::of(native).set_input_queue(queue); };
    on.onInputQueueDestroyed = [](Native native, AInputQueue*) { Activity::of(native).set_input_queue(nullptr); };
    on.onContentRectChanged = [](Native native, const ARect*) { Activity::tell<&App::note_screen_change>(native); };
    on.onConfigurationChanged = &Activity::tell<&App::note_configuration_change>;
    on.onLowMemory = &Activity::tell<&App::note_low_memory>;
}

} // namespace
} // namespace pipit::platform::android

// NOLINTNEXTLINE(readability-identifier-naming)
PIPIT_EXPORT void ANativeActivity_onCreate(ANativeActivity* activity, void* /*saved*/, size_t /*saved_size*/) {
    using namespace pipit::platform::android;
    set_callbacks(*activity->callbacks);
    activity->instance = new Activity(*activity);
}
