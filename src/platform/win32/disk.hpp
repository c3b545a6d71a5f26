#pragma once

#include "platform/common/disk.hpp"
#include "platform/win32/system.hpp"

namespace pipit::platform::win32 {

/// Real files, in a folder of the user's application data.
class UserDisk : public Disk {
public:
    std::string choose_folder(const char* name) override;
    DiskResult run(const abi::StorageStep& step, DiskFile& file) override;

private:
    [[nodiscard]] std::wstring path_of(const char* name) const { return folder_ + L'\\' + to_wide(name); }
    [[nodiscard]] Handle open(const char* name, DWORD access, DWORD sharing, DWORD creation) const;

    // False leaves the cause as the last error.
    [[nodiscard]] bool read(const char* name, DiskFile& file) const;
    [[nodiscard]] bool lock();
    [[nodiscard]] bool write(const char* name, std::span<const std::byte> bytes);
    [[nodiscard]] bool sync(const char* name);
    [[nodiscard]] bool discard(const char* name);
    [[nodiscard]] bool rename(const char* name, const char* new_name) const;
    void sync_folder() const;

    std::wstring folder_; ///< Empty if the user has no such place.
    std::string reason_;
    Handle lock_;
    Handle written_;
};

} // namespace pipit::platform::win32
