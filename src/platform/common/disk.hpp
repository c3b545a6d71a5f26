#pragma once

#include <string>
#include <vector>

#include <pipit/abi/storage.hpp>
#include <pipit/base/buffer.hpp>

namespace pipit::platform {

struct DiskResult {
    abi::StorageError error = abi::StorageError::none;
    const char* reason = "";
};

/// What a read found.
struct DiskFile {
    bool exists = false;
    Buffer<std::byte> bytes;
};

/// Files that are reached by calls that block. A system with such files needs only this, and `Storage` does the rest.
class Disk {
public:
    virtual ~Disk() = default;

    /// Chooses the folder of every later step, and says where it is. It makes nothing.
    virtual std::string choose_folder(const char* name) = 0;
    /// Only a read uses `file`, which starts absent.
    virtual DiskResult run(const abi::StorageStep& step, DiskFile& file) = 0;
};

/// Temporary storage.
class MemoryDisk : public Disk {
public:
    std::string choose_folder(const char* /*name*/) override { return "temporary storage"; }
    DiskResult run(const abi::StorageStep& step, DiskFile& file) override;

private:
    struct Named {
        std::string name;
        DiskFile file;
    };

    [[nodiscard]] size_t place_of(const char* name);

    std::vector<Named> files_;
};

} // namespace pipit::platform
