// Android's C libraries. EGL is Mesa's, with a hidden buffer for each window.

#include <EGL/egl.h>
#include <android/input.h>
#include <android/log.h>
#include <android/sensor.h>
#include <dlfcn.h>
#include <gtest/gtest.h>

#include "platform/android/phone.hpp"

namespace {

using pipit::test::Phone;
using pipit::test::SoundStream;

Phone& phone() { return *Phone::current; }

ANativeWindow& live(ANativeWindow* window) {
    EXPECT_FALSE(window->destroyed) << "a window is used after its end";
    return *window;
}

template <class Result = EGLBoolean, class... Arguments>
Result mesa(const char* name, Arguments... arguments) {
    static void* library = dlopen("libEGL.so.1", RTLD_NOW);
    void* function = dlsym(library, name);
    if (!function) function = mesa<void*>("eglGetProcAddress", name);
    return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

struct WindowSurface {
    ANativeWindow* window;
    int32_t width, height;
};
std::map<EGLSurface, WindowSurface> surfaces;

const char* gl_string(unsigned name) {
    constexpr unsigned renderer = 0x1f01;
    return name == renderer ? "A phone's GPU" : mesa<const char*>("glGetString", name);
}

/// A stream or its builder, locked for a call that may block, and so is not for the UI thread.
class Locked {
public:
    explicit Locked(void* stream) : stream_(static_cast<SoundStream*>(stream)) {
        EXPECT_FALSE(phone().java.on_ui_thread());
    }
    SoundStream* operator->() const { return stream_; }

private:
    std::lock_guard<std::recursive_mutex> lock_{phone().mutex};
    SoundStream* stream_;
};

template <const char* name>
void set_on_builder(void* builder, int32_t value) {
    Locked(builder)->settings[name] = value;
}

template <auto callback, auto data>
void set_callback(void* builder, std::remove_reference_t<decltype(SoundStream().*callback)> function, void* context) {
    static_cast<SoundStream*>(builder)->*callback = function;
    static_cast<SoundStream*>(builder)->*data = context;
}

int32_t open_stream(void* builder, void** out) {
    const Locked locked(builder);
    EXPECT_FALSE(phone().stream) << "two streams are open";
    ++phone().streams_opened;
    *out = phone().sound_works ? &phone().stream.emplace(*static_cast<SoundStream*>(builder)) : nullptr;
    return *out ? 0 : -881;
}

void* aaudio_function(const std::string& name) {
    static constexpr char rate[] = "SampleRate", channels[] = "ChannelCount", format[] = "Format",
                          mode[] = "PerformanceMode", usage[] = "Usage";
    const auto at = [](auto function) { return reinterpret_cast<void*>(+function); };
    const std::map<std::string, void*> functions{
        {"AAudio_convertResultToText", at([](int32_t) { return "AAUDIO_ERROR_NO_SERVICE"; })},
        {"AAudio_createStreamBuilder", at([](void** builder) { return *builder = new SoundStream, 0; })},
        {"AAudioStreamBuilder_delete", at([](void* builder) { return delete static_cast<SoundStream*>(builder), 0; })},
        {"AAudioStreamBuilder_setSampleRate", at(&set_on_builder<rate>)},
        {"AAudioStreamBuilder_setChannelCount", at(&set_on_builder<channels>)},
        {"AAudioStreamBuilder_setFormat", at(&set_on_builder<format>)},
        {"AAudioStreamBuilder_setPerformanceMode", at(&set_on_builder<mode>)},
        {"AAudioStreamBuilder_setUsage", at(&set_on_builder<usage>)},
        {"AAudioStreamBuilder_setDataCallback", at(&set_callback<&SoundStream::pull, &SoundStream::pull_data>)},
        {"AAudioStreamBuilder_setErrorCallback", at(&set_callback<&SoundStream::fail, &SoundStream::fail_data>)},
        {"AAudioStreamBuilder_openStream", at(&open_stream)},
        {"AAudioStream_requestStart", at([](void* s) { return Locked(s)->started = true, 0; })},
        {"AAudioStream_requestStop", at([](void* s) { return Locked(s)->started = false, 0; })},
        {"AAudioStream_close", at([](void* s) { return Locked(s), phone().stream.reset(), 0; })},
        {"AAudioStream_getFramesPerBurst", at([](void*) { return 96; })},
        {"AAudioStream_getXRunCount", at([](void* s) { return Locked(s)->underruns; })},
        {"AAudioStream_getBufferSizeInFrames", at([](void* s) { return Locked(s)->settings["Buffer"]; })},
        {"AAudioStream_setBufferSizeInFrames",
         at([](void* s, int32_t size) { return Locked(s)->settings["Buffer"] = size; })},
    };
    return functions.at(name);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

void* phone_dlopen(const char* name, int) {
    const std::string_view file = name;
    return file == "libaaudio.so" || file == "libnativewindow.so" ? &phone() : nullptr;
}

void* phone_dlsym(void*, const char* name) {
    if (std::string_view(name) != "ANativeWindow_setFrameRate") return aaudio_function(name);
    const auto set = +[](ANativeWindow* window, float rate, int8_t) { return live(window).frame_rate = rate, 0; };
    return phone().sdk >= 30 ? reinterpret_cast<void*>(set) : nullptr;
}

int __android_log_write(int priority, const char*, const char* text) {
    const std::lock_guard lock(phone().mutex);
    phone().log.push_back("??VDIWEF"[priority] + std::string(" ") + text);
    return 1;
}

void ANativeActivity_finish(ANativeActivity* activity) { phone().launch_of(activity).finishing = true; }

ALooper* ALooper_forThread() { return phone().java.on_ui_thread() ? reinterpret_cast<ALooper*>(&phone()) : nullptr; }

int32_t ANativeWindow_getWidth(ANativeWindow* window) { return live(window).width; }
int32_t ANativeWindow_getHeight(ANativeWindow* window) { return live(window).height; }

int32_t ANativeWindow_setBuffersGeometry(ANativeWindow* window, int32_t width, int32_t height, int32_t format) {
    EXPECT_EQ(width | height, 0) << "the buffers would no longer follow the window's size";
    live(window).format = format;
    return 0;
}

int32_t ANativeWindow_lock(ANativeWindow* window, ANativeWindow_Buffer* buffer, ARect*) {
    EXPECT_NE(std::exchange(live(window).producer, ANativeWindow::cpu), ANativeWindow::egl);
    EXPECT_TRUE(window->locked.empty());
    EXPECT_EQ(window->format, WINDOW_FORMAT_RGBX_8888);
    const int32_t stride = window->width + 24;
    window->locked.assign(static_cast<size_t>(stride) * window->height, 0xbadbad);
    *buffer = {window->width, window->height, stride, window->format, window->locked.data()};
    return 0;
}

int32_t ANativeWindow_unlockAndPost(ANativeWindow* window) {
    const std::vector<uint32_t> posted = std::exchange(live(window).locked, {});
    window->shown.clear();
    for (auto row = posted.begin(); row != posted.end(); row += window->width + 24)
        window->shown.insert(window->shown.end(), row, row + window->width);
    ++window->frames;
    return 0;
}

void AInputQueue_attachLooper(AInputQueue* queue, ALooper* looper, int, ALooper_callbackFunc callback, void* data) {
    EXPECT_TRUE(looper && callback);
    queue->callback = callback;
    queue->data = data;
}
void AInputQueue_detachLooper(AInputQueue* queue) { queue->callback = nullptr; }
int32_t AInputQueue_getEvent(AInputQueue* queue, AInputEvent** event) {
    if (queue->events.empty()) return -1;
    *event = queue->events.front();
    queue->events.pop_front();
    return 0;
}
void AInputQueue_finishEvent(AInputQueue*, AInputEvent* event, int handled) {
    EXPECT_FALSE(std::exchange(event->handled, handled != 0)) << "an event is finished twice";
}
int32_t AInputQueue_preDispatchEvent(AInputQueue* queue, AInputEvent* event) {
    if (event->before_input_method) AInputQueue_finishEvent(queue, event, 0);
    return event->before_input_method;
}

using Event = const AInputEvent*;
int32_t AInputEvent_getType(Event event) { return event->type; }
int32_t AInputEvent_getSource(Event event) { return event->source; }
int32_t AInputEvent_getDeviceId(Event event) { return event->device; }
int32_t AKeyEvent_getAction(Event event) { return event->action; }
int32_t AKeyEvent_getFlags(Event event) { return event->flags; }
int32_t AKeyEvent_getKeyCode(Event event) { return event->code; }
int32_t AKeyEvent_getScanCode(Event event) { return event->scan_code; }
int32_t AKeyEvent_getRepeatCount(Event event) { return event->repeats; }
int32_t AMotionEvent_getAction(Event event) { return event->action; }
int32_t AMotionEvent_getFlags(Event event) { return event->flags; }
int32_t AMotionEvent_getButtonState(Event event) { return event->buttons; }
size_t AMotionEvent_getPointerCount(Event event) { return event->pointers.size(); }
int32_t AMotionEvent_getPointerId(Event event, size_t i) { return event->pointers.at(i).id; }
int32_t AMotionEvent_getToolType(Event event, size_t i) { return event->pointers.at(i).tool; }
float AMotionEvent_getX(Event event, size_t i) { return event->pointers.at(i).x; }
float AMotionEvent_getY(Event event, size_t i) { return event->pointers.at(i).y; }
float AMotionEvent_getPressure(Event event, size_t i) { return event->pointers.at(i).pressure; }
float AMotionEvent_getAxisValue(Event event, int32_t axis, size_t) {
    return event->axes.contains(axis) ? event->axes.at(axis) : 0;
}

ASensorManager* ASensorManager_getInstanceForPackage(const char* package) {
    EXPECT_STREQ(package, "org.example.game");
    return reinterpret_cast<ASensorManager*>(&phone());
}
const ASensor* ASensorManager_getDefaultSensor(ASensorManager* manager, int type) {
    return type == ASENSOR_TYPE_ACCELEROMETER ? reinterpret_cast<ASensor*>(manager) : nullptr;
}
ASensorEventQueue* ASensorManager_createEventQueue(ASensorManager*, ALooper* looper, int, ALooper_callbackFunc callback,
                                                   void* data) {
    EXPECT_TRUE(looper && callback && !phone().sensor);
    return &phone().sensor.emplace(ASensorEventQueue{callback, data});
}
int ASensorManager_destroyEventQueue(ASensorManager*, ASensorEventQueue*) { return phone().sensor.reset(), 0; }
int ASensorEventQueue_enableSensor(ASensorEventQueue* queue, const ASensor*) { return queue->enabled = true, 0; }
int ASensorEventQueue_disableSensor(ASensorEventQueue* queue, const ASensor*) { return queue->enabled = false, 0; }
int ASensorEventQueue_setEventRate(ASensorEventQueue* queue, const ASensor*, int32_t microseconds) {
    EXPECT_TRUE(queue->enabled);
    EXPECT_GE(microseconds, 5000) << "a higher rate needs a permission";
    return 0;
}
ssize_t ASensorEventQueue_getEvents(ASensorEventQueue* queue, ASensorEvent* event, size_t) {
    if (queue->readings.empty()) return 0;
    event->type = ASENSOR_TYPE_ACCELEROMETER;
    event->data[0] = queue->readings.front().x;
    event->data[1] = queue->readings.front().y;
    queue->readings.pop_front();
    return 1;
}

EGLDisplay eglGetDisplay(EGLNativeDisplayType) {
    constexpr unsigned surfaceless = 0x31dd;
    return phone().gpu ? mesa<EGLDisplay>("eglGetPlatformDisplay", surfaceless, nullptr, nullptr) : nullptr;
}
EGLBoolean eglInitialize(EGLDisplay display, EGLint* major, EGLint* minor) {
    return display && mesa("eglInitialize", display, major, minor);
}
EGLBoolean eglChooseConfig(EGLDisplay display, const EGLint* wanted, EGLConfig* out, EGLint room, EGLint* count) {
    std::vector<EGLint> list;
    for (; *wanted != EGL_NONE; wanted += 2)
        list.insert(list.end(), {*wanted, *wanted == EGL_SURFACE_TYPE ? EGL_PBUFFER_BIT : wanted[1]});
    list.push_back(EGL_NONE);
    return mesa("eglChooseConfig", display, list.data(), out, room, count);
}
EGLBoolean eglGetConfigAttrib(EGLDisplay display, EGLConfig config, EGLint name, EGLint* value) {
    return mesa("eglGetConfigAttrib", display, config, name, value);
}
EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared, const EGLint* wanted) {
    ++phone().contexts;
    return mesa<EGLContext>("eglCreateContext", display, config, shared, wanted);
}
EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext context) {
    --phone().contexts;
    phone().context_lost = false;
    return mesa("eglDestroyContext", display, context);
}
EGLSurface eglCreateWindowSurface(EGLDisplay display, EGLConfig config, EGLNativeWindowType native, const EGLint*) {
    ANativeWindow& window = live(reinterpret_cast<ANativeWindow*>(native)); // NOLINT(performance-no-int-to-ptr)
    EXPECT_EQ(std::exchange(window.producer, ANativeWindow::egl), ANativeWindow::nobody);
    const EGLint size[] = {EGL_WIDTH, window.width, EGL_HEIGHT, window.height, EGL_NONE};
    EGLSurface surface = mesa<EGLSurface>("eglCreatePbufferSurface", display, config, &size[0]);
    surfaces[surface] = {&window, window.width, window.height};
    return surface;
}
EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface surface) {
    EXPECT_NE(mesa<EGLSurface>("eglGetCurrentSurface", EGL_DRAW), surface) << "it would keep the window";
    live(surfaces.extract(surface).mapped().window).producer = ANativeWindow::nobody;
    return mesa("eglDestroySurface", display, surface);
}
EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
    return !(context && phone().context_lost) && mesa("eglMakeCurrent", display, draw, read, context);
}
EGLBoolean eglSwapBuffers(EGLDisplay, EGLSurface surface) {
    if (phone().context_lost) return EGL_FALSE;
    const auto [window, width, height] = surfaces.at(surface);
    if (width != live(window).width || height != window->height)
        return EGL_TRUE; // It is shown stretched, or not at all.
    constexpr unsigned read_framebuffer = 0x8ca8, rgba = 0x1908, bytes = 0x1401;
    window->shown.resize(static_cast<size_t>(width) * height);
    mesa<void>("glBindFramebuffer", read_framebuffer, 0u);
    std::vector<uint32_t> upside_down(window->shown.size());
    mesa<void>("glReadPixels", 0, 0, width, height, rgba, bytes, upside_down.data());
    for (int32_t y = 0; y < height; ++y)
        std::copy_n(&upside_down[(height - 1 - y) * width], width, &window->shown[y * width]);
    ++window->frames;
    return EGL_TRUE;
}
EGLContext eglGetCurrentContext() { return mesa<EGLContext>("eglGetCurrentContext"); }
EGLint eglGetError() { return phone().context_lost ? EGL_CONTEXT_LOST : mesa<EGLint>("eglGetError"); }
__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* name) {
    using Function = __eglMustCastToProperFunctionPointerType;
    if (std::string_view(name) == "glGetString") return reinterpret_cast<Function>(&gl_string);
    return mesa<Function>("eglGetProcAddress", name);
}
}
// NOLINTEND(readability-identifier-naming)
