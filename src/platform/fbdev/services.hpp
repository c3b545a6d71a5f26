#pragma once

#include <atomic>

#include <pipit/abi/device.hpp>

#include "platform/common/background.hpp"
#include "platform/fbdev/kernel.hpp"

namespace pipit::platform::fbdev {

/// The services that a handheld has: the battery and the locale.
class Services {
public:
    /// `locale` is as in LANG, such as "pt_BR.UTF-8", or null.
    Services(Kernel& kernel, const char* locale);

    [[nodiscard]] abi::Ref<abi::DeviceApi> api();

private:
    struct alignas(2) Battery {
        int8_t percent = -1; ///< Negative if there is none.
        bool charging = false;
    };

    void status(abi::DeviceStatus* out);
    [[nodiscard]] Battery read_battery() const;

    Kernel& kernel_;
    abi::DeviceStatus fixed_;
    std::atomic<Battery> battery_;
    Background thread_; ///< A reading may have to cross a slow bus.
};

} // namespace pipit::platform::fbdev
