#pragma once

#include <pipit/abi/https.hpp>

#include "platform/common/session.hpp"
#include "platform/common/storage.hpp"

namespace pipit::platform {

/// All that a platform has for uploads. It must outlive the session's `close`.
class Uplink {
public:
    /// As `abi::SystemInfo`.
    struct Names {
        std::string system;
        std::string version;
        std::string model;
    };

    virtual ~Uplink() = default;

    /// Unless it `connects`, the player's consent is kept, but nothing is gathered or sent. It is virtual so that a
    /// caller links none of it.
    virtual void offer_to(Session& session, bool connects) {
        session.offer(system());
        if (connects) session.offer(https());
    }

protected:
    /// `disk` is for uploads alone. `threaded` is as for `Storage`.
    Uplink(std::unique_ptr<Disk> disk, bool threaded, Names names);

private:
    [[nodiscard]] abi::Ref<abi::SystemApi> system();
    [[nodiscard]] virtual abi::Ref<abi::HttpsApi> https() = 0;
    // As in `abi::SystemApi`.
    [[nodiscard]] virtual int64_t date() = 0;
    [[nodiscard]] virtual bool random(std::byte* out, uint32_t count) = 0;
    void describe(abi::SystemInfo* out);

    std::unique_ptr<Disk> disk_;
    bool threaded_;
    Names names_;
    std::optional<Storage> storage_; ///< Its thread starts only for a game that has uploads.
};

} // namespace pipit::platform

/// That of Linux, Windows or the web. A package with no uploads has another of these in base/optional_parts.cpp, which
/// gives null, so that none of this is linked.
extern "C" pipit::platform::Uplink* pipit_new_uplink();
