#pragma once

#include <pipit/abi/device.hpp>

namespace pipit::platform {

/// The services that SDL has. Use them only while its video is initialised.
class DeskServices {
public:
    explicit DeskServices(Log log) : log_(log) {}
    DeskServices(const DeskServices&) = delete;
    ~DeskServices();

    [[nodiscard]] abi::Ref<abi::DeviceApi> api();

private:
    void status(abi::DeviceStatus* out);
    void act(const abi::DeviceCommand* command);
    bool pasted(abi::Array<char>* out);
    void refresh();

    Log log_;
    abi::DeviceStatus status_;
    uint64_t stale_at_ = 0; ///< In SDL's milliseconds.
    bool awake_ = false;
    char* clipboard_ = nullptr;
};

} // namespace pipit::platform
