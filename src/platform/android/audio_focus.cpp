#include "platform/android/audio_focus.hpp"

namespace pipit::platform::android {
namespace {

// From `AudioManager`.
constexpr int32_t stream_music = 3, granted = 1, gain = 1, loss = -1, loss_for_a_while = -2;

} // namespace

abi::Ref<abi::AudioFocusApi> AudioFocus::api() {
    static constexpr abi::AudioFocusApi table{.claim = abi::thunk<&AudioFocus::claim>};
    return {&table, this};
}

void AudioFocus::on_change(int32_t change) {
    if (change == loss) claim(false);
    if (held()) state_ = change == loss_for_a_while ? State::lent : State::ours;
}

void AudioFocus::claim(bool alone) {
    if (alone == held()) return;
    const Java::Scope scope(java_);
    jobject manager = java_.service("audio");
    state_ = State::none;
    if (!alone) {
        java_.call(
            manager,
            "android/media/AudioManager.abandonAudioFocus(Landroid/media/AudioManager$OnAudioFocusChangeListener;)I",
            {java_.activity()});
        return;
    }
    const jvalue answer = java_.call(
        manager,
        "android/media/AudioManager.requestAudioFocus(Landroid/media/AudioManager$OnAudioFocusChangeListener;II)I",
        {java_.activity(), stream_music, gain});
    if (answer.i == granted) state_ = State::ours;
}

} // namespace pipit::platform::android
