#include "platform/android/sound_stream.hpp"

#include <dlfcn.h>
#include <unistd.h>

namespace pipit::platform::android {
namespace {

// From <aaudio/AAudio.h>.
constexpr int32_t format_float = 2, low_latency = 12, for_a_game = 14, keep_going = 0;

} // namespace

template <class Result, class... Arguments>
Result SoundStream::aaudio(const char* name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(library_, name))(arguments...);
}

void SoundStream::open() {
    if (!library_) library_ = dlopen("libaaudio.so", RTLD_NOW);
    const int32_t result = library_ ? start() : -1;
    if (result >= 0) return;
    close();
    if (std::exchange(warned_, true)) return;
    warn_of_no_sound(log_, library_ ? aaudio<const char*>("AAudio_convertResultToText", result) : "there is no AAudio");
}

void SoundStream::close() {
    if (!stream_) return;
    aaudio("AAudioStream_requestStop", stream_);
    usleep(10'000); // Before Android 12, a callback may still be running.
    aaudio("AAudioStream_close", std::exchange(stream_, nullptr));
    broken_ = false;
}

void SoundStream::tune() {
    const int32_t underruns = aaudio("AAudioStream_getXRunCount", stream_);
    if (std::exchange(underruns_, underruns) >= underruns) return;
    aaudio("AAudioStream_setBufferSizeInFrames", stream_,
           aaudio("AAudioStream_getBufferSizeInFrames", stream_) + aaudio("AAudioStream_getFramesPerBurst", stream_));
}

int32_t SoundStream::start() {
    const auto pull = +[](void* /*stream*/, void* speaker, void* out, int32_t frames) {
        static_cast<Speaker*>(speaker)->pull(static_cast<float*>(out), static_cast<uint32_t>(frames));
        return keep_going;
    };
    const auto fail = +[](void* /*stream*/, void* owner, int32_t /*error*/) {
        auto* self = static_cast<SoundStream*>(owner);
        self->broken_ = true;
        self->on_break_(self->context_);
    };
    void* builder = nullptr;
    int32_t result = aaudio("AAudio_createStreamBuilder", &builder);
    if (result < 0) return result;
    // A shared stream, as this is by default, is converted to whatever the device takes.
    aaudio<void>("AAudioStreamBuilder_setSampleRate", builder, int32_t{abi::mix_rate});
    aaudio<void>("AAudioStreamBuilder_setChannelCount", builder, 2);
    aaudio<void>("AAudioStreamBuilder_setFormat", builder, format_float);
    aaudio<void>("AAudioStreamBuilder_setPerformanceMode", builder, low_latency);
    aaudio<void>("AAudioStreamBuilder_setUsage", builder, for_a_game);
    aaudio<void>("AAudioStreamBuilder_setDataCallback", builder, pull, static_cast<void*>(&speaker_));
    aaudio<void>("AAudioStreamBuilder_setErrorCallback", builder, fail, static_cast<void*>(this));
    result = aaudio("AAudioStreamBuilder_openStream", builder, &stream_);
    aaudio("AAudioStreamBuilder_delete", builder);
    if (result < 0) return result;

    // Some bursts last 2 ms, which leaves no time to decode music.
    const int32_t frames = max<int32_t>(2 * aaudio("AAudioStream_getFramesPerBurst", stream_), abi::mix_rate / 100);
    aaudio("AAudioStream_setBufferSizeInFrames", stream_, frames);
    underruns_ = 0;
    speaker_.reopen();
    return aaudio("AAudioStream_requestStart", stream_);
}

} // namespace pipit::platform::android
