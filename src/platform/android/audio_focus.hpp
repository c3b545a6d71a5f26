#pragma once

#include <pipit/abi/audio.hpp>

#include "platform/android/java.hpp"

namespace pipit::platform::android {

/// Android's audio focus. To take it stops other apps' music, so that is done only when the game asks.
class AudioFocus {
public:
    explicit AudioFocus(const Java& java) : java_(java) {}
    AudioFocus(const AudioFocus&) = delete;
    ~AudioFocus() { claim(false); }

    [[nodiscard]] abi::Ref<abi::AudioFocusApi> api();
    /// Takes the argument of `onAudioFocusChange`.
    void on_change(int32_t change);
    /// While it is, other apps' music has been told to stop, though it may still be fading.
    [[nodiscard]] bool held() const { return state_ != State::none; }
    /// Another app has it for a while.
    [[nodiscard]] bool lent() const { return state_ == State::lent; }

private:
    enum class State { none, ours, lent };

    void claim(bool alone);

    const Java& java_;
    State state_ = State::none;
};

} // namespace pipit::platform::android
