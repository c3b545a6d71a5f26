#pragma once

#include <dirent.h>

#include <span>
#include <string_view>

#include "platform/posix/descriptor.hpp"

namespace pipit::platform::fbdev {

/// The one way to a handheld's devices, so that a test can put files and answers of its own in their place.
class Kernel {
public:
    /// Paths start at `root`, which is empty on a device.
    explicit Kernel(const char* root) : root_(root) {}

    /// `ioctl`. False leaves the cause in `errno`.
    virtual bool control(int file, unsigned long request, void* argument) = 0;
    /// A function of the ALSA library, or null if there is none.
    [[nodiscard]] virtual void* alsa_function(const char* name) = 0;

    struct Path {
        char text[512];
    };

    /// Where `path`, or else the entry `name` of that folder, really is.
    [[nodiscard]] Path locate(const char* path, const char* name = "") const;
    /// It never blocks.
    [[nodiscard]] static Descriptor open(const Path& path, int flags);
    /// The first line of a small file, in `room`; empty if it cannot be read.
    [[nodiscard]] static std::string_view read_line(const Path& path, std::span<char> room);

    /// Calls `visit` with the name of each entry of `folder`.
    void list(const char* folder, const auto& visit) const {
        DIR* entries = opendir(locate(folder).text);
        if (!entries) return;
        while (const dirent* entry = readdir(entries)) visit(entry->d_name);
        closedir(entries);
    }

protected:
    ~Kernel() = default;

private:
    const char* root_;
};

} // namespace pipit::platform::fbdev
