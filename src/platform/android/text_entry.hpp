#pragma once

#include "platform/android/java.hpp"
#include "platform/common/session.hpp"

namespace pipit::platform::android {

/// Typed text. The system's input method edits a text view that is never drawn, and what changes in it is reported, so
/// that composing, corrections, dead keys and every layout work as in any app.
class TextEntry {
public:
    explicit TextEntry(const Java& java) : java_(java) {}
    TextEntry(const TextEntry&) = delete;
    ~TextEntry();

    [[nodiscard]] bool active() const { return keys_ != Keyboard::hidden; }
    void set(Keyboard keys);
    /// Raises the keyboard if it is wanted. The system ignores that while the window lacks the focus.
    void raise() const;
    /// Sends what has been typed since the last call.
    void report(Session& session);

private:
    void make_view();
    void clear();

    const Java& java_;
    jobject view_ = nullptr; ///< A global reference.
    Keyboard keys_ = Keyboard::hidden;
    std::string reported_;
};

} // namespace pipit::platform::android
