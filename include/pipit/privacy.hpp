#pragma once

// The player's consent to uploads. `Menu::privacy_screen` asks for it, so this is for a screen of your own.

#include <string_view>

#include <pipit/abi/uploads.hpp>
#include <pipit/context.hpp>

namespace pipit {

enum class Consent : uint8_t {
    unavailable, ///< game.toml does not ask for it, or the game is in a match.
    unasked,
    refused,
    granted,
};

/// Make one in each tick that needs it. A change shows from the next tick.
class Privacy {
public:
    explicit Privacy(Context& ctx);

    /// The player's answer for one kind of upload. Nothing is sent unless it is `granted`.
    [[nodiscard]] Consent consent(Upload kind) const;
    /// Call it only with the player's own answer. False deletes their id and all that waits to be sent.
    void set_consent(Upload kind, bool granted);
    /// The host that it goes to, such as "stats.example.com".
    [[nodiscard]] std::string_view recipient(Upload kind) const;

    /// True while a crash report that may hold typed or pasted text waits for `answer_about_text`.
    [[nodiscard]] bool asks_about_text() const;
    /// With false, that report goes without its replay, saved values and log.
    void answer_about_text(bool may_send);

private:
    const DeviceServices& device_;
    abi::Ref<abi::UploadsApi> api_;
};

} // namespace pipit
