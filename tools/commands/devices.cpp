#include "commands/commands.hpp"
#include "project/device.hpp"
#include "support/failure.hpp"

namespace pipit::tools {

int list_devices() {
    for (const std::string& name : device_names()) {
        const auto [device, description] = load_profile(name);
        fmt::print("{:<14} {:>9} {:>4} dpi {:>4} Hz  {}-bit  {:<25} {}\n", name,
                   fmt::format("{}x{}", device.width, device.height), device.dpi, device.refresh_rate,
                   color_depth(device.format), join(control_names(device.controls)), description);
    }
    return 0;
}

} // namespace pipit::tools
