// Uploads from a Linux desktop or handheld.

#include <sys/utsname.h>

#include "platform/posix/curl_https.hpp"
#include "platform/posix/posix_disk.hpp"
#include "platform/posix/posix_random.hpp"

namespace pipit::platform {
namespace {

std::string first_line(const char* path) {
    char text[128]{};
    const Descriptor file(open(path, O_RDONLY | O_CLOEXEC));
    if (!file || read(*file, text, sizeof text - 1) < 0) return {};
    return {text, std::strcspn(text, "\n")};
}

Uplink::Names system_names() {
    utsname system{};
    uname(&system);
    // The rest of a kernel's release may name whoever built it.
    const std::string version(system.release, std::strspn(system.release, "0123456789."));
    const std::string board = first_line("/sys/firmware/devicetree/base/model");
    return {"Linux", version, board.empty() ? first_line("/sys/class/dmi/id/product_name") : board};
}

class LinuxUplink final : public ThreadedUplink {
public:
    LinuxUplink()
        : ThreadedUplink(std::make_unique<PosixDisk>(user_data_folder()), system_names(), &post_with_curl, nullptr,
                         curl_grace) {}

private:
    bool random(std::byte* out, uint32_t count) override { return read_random(out, count); }
};

} // namespace
} // namespace pipit::platform

[[gnu::weak]] pipit::platform::Uplink* pipit_new_uplink() { return new pipit::platform::LinuxUplink; }
