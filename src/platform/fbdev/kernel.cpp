#include "platform/fbdev/kernel.hpp"

#include <fcntl.h>

#include <cstdio>

namespace pipit::platform::fbdev {

Kernel::Path Kernel::locate(const char* path, const char* name) const {
    Path found;
    const int size = std::snprintf(found.text, sizeof found.text, "%s%s%s%s", root_, path, *name ? "/" : "", name);
    if (size >= static_cast<int>(sizeof found.text)) found.text[0] = 0;
    return found;
}

Descriptor Kernel::open(const Path& path, int flags) {
    return Descriptor(::open(path.text, flags | O_CLOEXEC | O_NOCTTY | O_NONBLOCK));
}

std::string_view Kernel::read_line(const Path& path, std::span<char> room) {
    const Descriptor file = open(path, O_RDONLY);
    const ssize_t size = file ? read(*file, room.data(), room.size()) : 0;
    const std::string_view text(room.data(), size > 0 ? static_cast<size_t>(size) : 0);
    return text.substr(0, text.find('\n'));
}

} // namespace pipit::platform::fbdev
