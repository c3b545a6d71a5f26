#pragma once

#include "platform/common/program.hpp"
#include "platform/common/uplink.hpp"
#include "platform/posix/posix_disk.hpp"

// A package whose game loads nothing has others of these in base/optional_parts.cpp, which give null.
extern "C" pipit::platform::PlayerFolder* pipit_new_desk_folder();
extern "C" pipit::platform::Cache* pipit_new_desk_cache();

namespace pipit::platform {

/// The user's own files, as a game in a window reaches them.
struct DeskFiles {
    PosixDisk disk{user_data_folder()};
    std::unique_ptr<PlayerFolder> folder{pipit_new_desk_folder()};
    std::unique_ptr<Cache> cache{pipit_new_desk_cache()};
    std::unique_ptr<Uplink> uplink{pipit_new_uplink()};

    [[nodiscard]] Run::Setup setup(abi::CreateModule create_host, abi::ReleaseModule release_host) {
        return {.create_host = create_host,
                .release_host = release_host,
                .headless = false,
                .disk = &disk,
                .folder = folder.get(),
                .cache = cache.get(),
                .uplink = uplink.get()};
    }
};

} // namespace pipit::platform
