#pragma once

#include <gmock/gmock.h>

#include <filesystem>

#include "engine/storage/save_file.hpp"
#include "engine/storage/save_store.hpp"
#include "platform/common/files.hpp"
#include "platform/common/storage.hpp"
#include "platform/posix/posix_disk.hpp"

namespace pipit::test {

namespace fs = std::filesystem;
using Bytes = std::vector<std::byte>;

inline constexpr char game_id[] = "com.example.game";

inline Bytes contents(const fs::path& path) {
    const Result<Buffer<std::byte>> bytes = platform::read_file(path);
    return bytes ? Bytes(bytes->begin(), bytes->end()) : Bytes{};
}

/// The saves of one running copy of a game, which keeps a number and a blob that depends on it.
struct Copy {
    Copy(abi::Ref<abi::StorageApi> device, uint32_t version)
        : store(device, game_id, table, version, 60,
                Log([](void* self, LogLevel, const char* line) { static_cast<Copy*>(self)->log.append(line) += '\n'; },
                    this)) {}

    static Bytes blob_for(int64_t number) { return Bytes(1 + number * 7919 % 20'000, static_cast<std::byte>(number)); }

    /// Changes both in one tick.
    void set(int64_t number) {
        table.set("number", {abi::SaveType::integer, abi::array_of(std::as_bytes(std::span(&number, 1)))});
        table.set("blob", {abi::SaveType::blob, abi::array_of(blob_for(number))});
        store.end_tick(++tick, true);
    }
    void save(int64_t number) {
        set(number);
        store.flush();
    }
    void pass(int ticks) {
        while (ticks-- > 0) store.end_tick(++tick, false);
    }
    /// 0 with nothing saved, and -1 if the two do not belong together.
    [[nodiscard]] int64_t number() const {
        if (table.count() == 0) return 0;
        int64_t number = 0;
        std::memcpy(&number, table.find("number")->bytes.data, sizeof number);
        const Bytes blob = blob_for(number);
        return engine::same_value(*table.find("blob"), {abi::SaveType::blob, abi::array_of(blob)}) ? number : -1;
    }
    [[nodiscard]] abi::SaveStatus status() const { return store.status(); }

    std::string log;
    uint64_t tick = 0;
    engine::SaveTable table;
    engine::SaveStore store;
};

struct RealDevice {
    platform::PosixDisk disk;
    platform::Storage storage;

    RealDevice(const fs::path& root, bool threaded) : disk(root), storage(disk, threaded) {}
};

/// A copy that has loaded from real files.
struct RealCopy : RealDevice, Copy {
    explicit RealCopy(const fs::path& root, uint32_t version = 1, bool threaded = false)
        : RealDevice(root, threaded), Copy(storage.api(), version) {
        store.finish_loading();
    }
};

/// A test with a data folder that does not exist yet.
class OnDisk : public testing::Test {
protected:
    ~OnDisk() override { fs::remove_all(scratch); }

    static fs::path make_scratch() {
        std::string path = testing::TempDir() + "pipit-XXXXXX";
        return mkdtemp(path.data());
    }

    const fs::path scratch = make_scratch();
    const fs::path root = scratch / "données" / "share";
    const fs::path folder = root / game_id;
};

} // namespace pipit::test
