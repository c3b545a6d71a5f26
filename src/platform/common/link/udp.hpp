#pragma once

#include <pipit/abi/link.hpp>

namespace pipit::platform::link {

/// The link over the system's UDP. It opens no socket until the engine hosts, searches or connects.
class Udp {
public:
    virtual ~Udp() = default;

    [[nodiscard]] virtual abi::Ref<abi::LinkApi> api() = 0;
    /// True while it answers searches, and so needs to receive broadcasts.
    [[nodiscard]] virtual bool advertising() const = 0;
    /// For a loop that has nothing else to wait on. Sleeps until `time`, in nanoseconds from this one's making, and
    /// says what the time is then.
    [[nodiscard]] virtual int64_t sleep_until(int64_t time) = 0;
};

} // namespace pipit::platform::link

/// Null on the web. A package whose game has no matches has another of these in base/optional_parts.cpp, which gives
/// null, so that none of the link is linked.
extern "C" pipit::platform::link::Udp* pipit_new_udp();
