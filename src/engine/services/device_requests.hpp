#pragma once

#include <pipit/abi/device.hpp>
#include <pipit/base/buffer.hpp>

namespace pipit::engine {

/// What the device gives a tick besides its status.
struct Arrivals {
    Buffer<std::byte> pasted;
    Buffer<std::byte> messages; ///< Each ends with a zero.
    NativeHandles handles;
};

/// What one instance of a game has asked of the device in this tick, checked and brought within limits. It goes no
/// further until the engine takes it.
class DeviceRequests {
public:
    /// `arrivals` must outlive this.
    DeviceRequests(const Arrivals& arrivals, Log log);
    DeviceRequests(const DeviceRequests&) = delete;

    [[nodiscard]] abi::Ref<abi::DeviceRequestApi> api();
    [[nodiscard]] size_t count() const { return queue_.size(); }
    /// It lasts until the next request.
    [[nodiscard]] abi::DeviceCommand operator[](size_t index) const;
    void clear();

private:
    struct Queued {
        abi::DeviceCommand command;
        size_t first_pulse;
        size_t first_letter;
    };

    void request(const abi::DeviceCommand* asked);
    void pasted(abi::Array<char>* out) const;
    void messages(abi::Array<char>* out) const;
    void handles(NativeHandles* out) const;

    const Arrivals& arrivals_;
    Log log_;
    Buffer<Queued> queue_;
    Buffer<Pulse> pulses_;
    Buffer<char> letters_;
    uint32_t complaints_ = 0; ///< A bit for each action.
};

} // namespace pipit::engine
