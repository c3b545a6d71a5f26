#include "platform/common/link/udp.hpp"

#include <chrono>

#include "platform/common/link/datagram_link.hpp"
#include "platform/udp/udp_socket.hpp"

namespace pipit::platform::udp {
namespace {

class SystemUdp final : public link::Udp {
public:
    abi::Ref<abi::LinkApi> api() override { return link_.api(); }
    [[nodiscard]] bool advertising() const override { return link_.advertising(); }
    int64_t sleep_until(int64_t time) override {
        for (;;) {
            const int64_t now = std::chrono::nanoseconds(Clock::now() - made_).count();
            if (now >= time) return now;
            sleep_for(time - now);
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point made_ = Clock::now();
    UdpSocket socket_;
    link::DatagramLink link_{socket_};
};

} // namespace
} // namespace pipit::platform::udp

[[gnu::weak]] pipit::platform::link::Udp* pipit_new_udp() { return new pipit::platform::udp::SystemUdp; }
