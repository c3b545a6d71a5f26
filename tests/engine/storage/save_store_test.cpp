#include <sys/stat.h>

#include <map>

#include <pipit/base/hash.hpp>

#include "engine/storage/copy.hpp"

namespace pipit::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

uint64_t writes_of(const Copy& copy) {
    engine::SaveTable table;
    uint64_t generation = 0;
    EXPECT_EQ(decode_save(copy.store.stored(), table, generation), engine::SaveFileState::good);
    return generation;
}

class Store : public OnDisk {
protected:
    /// Leaves 1 in a.save and 2 in b.save.
    void save_twice(uint32_t version = 1) const {
        RealCopy copy(root, version);
        copy.set(1);
        copy.set(2);
    }
    void put(const char* name, const Bytes& bytes) const {
        const Result<platform::File> file = platform::create_file(folder / name);
        ASSERT_TRUE(file && (bytes.empty() || platform::append(*file, name, bytes)));
    }
    Bytes damage(const char* name) const {
        Bytes bytes = contents(folder / name);
        bytes[bytes.size() / 2] ^= std::byte{1};
        put(name, bytes);
        return bytes;
    }
    [[nodiscard]] std::map<std::string, Bytes> files() const {
        std::map<std::string, Bytes> all;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder))
            all[entry.path().filename()] = entry.is_regular_file() ? contents(entry) : Bytes{};
        return all;
    }
    void expect_kept_aside(const Bytes& bytes) const {
        EXPECT_THAT(files(), Contains(testing::Pair(testing::StartsWith("damaged-"), bytes)));
    }
    void expect_left_alone(SaveError error, const char* message) const {
        const auto before = files();
        RealCopy copy(root);
        EXPECT_EQ(copy.number(), 0);
        copy.save(9);
        copy.pass(200);
        EXPECT_EQ(copy.status().error, error);
        EXPECT_THAT(copy.log, testing::AllOf(HasSubstr(folder), HasSubstr(message)));
        EXPECT_EQ(files(), before);
    }
};

TEST_F(Store, NothingIsMadeUntilSomethingIsSaved) {
    {
        RealCopy copy(root);
        copy.pass(100);
        copy.store.flush();
    }
    EXPECT_TRUE(fs::is_empty(scratch));
    save_twice();
    EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
    EXPECT_EQ(RealCopy(root).number(), 2);
}

TEST_F(Store, ADamagedFileFallsBackAndIsKeptAndReportedOnce) {
    save_twice();
    const Bytes damaged = damage("b.save");
    {
        const RealCopy copy(root);
        EXPECT_EQ(copy.number(), 1);
        EXPECT_EQ(copy.status().damage, SaveDamage::recovered);
        EXPECT_THAT(copy.log, HasSubstr("b.save: damaged"));
    }
    expect_kept_aside(damaged);
    RealCopy copy(root);
    EXPECT_EQ(copy.status().damage, SaveDamage::none);
    const Bytes good = contents(folder / "a.save");
    copy.set(3);
    EXPECT_EQ(contents(folder / "a.save"), good);
    EXPECT_EQ(RealCopy(root).number(), 3);
}

TEST_F(Store, WithNoGoodFileBothAreKeptAndTheGameIsTold) {
    save_twice();
    const Bytes damaged = damage("a.save");
    put("b.save", {});
    RealCopy copy(root);
    EXPECT_EQ(copy.status().damage, SaveDamage::lost);
    copy.set(3);
    expect_kept_aside(damaged);
    expect_kept_aside({});
    EXPECT_EQ(RealCopy(root).number(), 3);
}

TEST_F(Store, ANewerGamesSaveIsNeverOverwritten) {
    RealCopy(root).set(1);
    {
        RealCopy newer(root, 2);
        newer.table.version = 2;
        newer.set(2);
    }
    expect_left_alone(SaveError::newer, "newer version");
    damage("a.save");
    expect_left_alone(SaveError::newer, "newer version");
    EXPECT_EQ(RealCopy(root, 2).number(), 2);
}

TEST_F(Store, ANewerFormatIsNeverOverwritten) {
    save_twice();
    Bytes file = contents(folder / "b.save");
    file[8] = std::byte{2};
    const uint64_t checksum = hash_bytes(std::span(file).first(file.size() - 8));
    std::memcpy(&file[file.size() - 8], &checksum, 8);
    put("b.save", file);
    expect_left_alone(SaveError::newer, "newer version");
}

TEST_F(Store, AnUnreadableFileIsNotAnEmptyOne) {
    save_twice();
    const fs::path file = folder / "b.save";
    fs::resize_file(file, abi::max_stored_file_size + 1);
    expect_left_alone(SaveError::unreadable, "cannot read b.save");
    fs::remove(file);
    fs::create_directory(file);
    expect_left_alone(SaveError::unreadable, "cannot read b.save");
    fs::remove(file);
    fs::create_symlink(scratch / "away", file);
    expect_left_alone(SaveError::unreadable, "cannot read b.save");
    fs::remove(file);
    mkfifo(file.c_str(), 0600);
    expect_left_alone(SaveError::unreadable, "cannot read b.save");
    EXPECT_EQ(RealCopy("").status().error, SaveError::unreadable);
}

TEST_F(Store, OfTwoCopiesTheFirstToSaveWins) {
    save_twice();
    RealCopy second(root);
    {
        RealCopy first(root);
        first.set(3);
        second.set(4);
        EXPECT_EQ(second.status().error, SaveError::in_use);
    }
    second.pass(200);
    second.store.flush();
    EXPECT_EQ(second.status().error, SaveError::in_use) << "it has not seen what the first one saved";

    RealCopy third(root);
    EXPECT_EQ(third.number(), 3);
    third.set(5);
    EXPECT_EQ(RealCopy(root).number(), 5);
}

TEST_F(Store, ACopyThatStartsAsTheLastOneEndsTakesOver) {
    auto first = std::make_unique<RealCopy>(root);
    first->set(1);
    RealCopy second(root);
    second.set(2);
    EXPECT_EQ(second.status().error, SaveError::in_use);
    first.reset();
    second.pass(60);
    EXPECT_EQ(second.status().error, SaveError::none);
    EXPECT_EQ(RealCopy(root).number(), 2);
}

TEST_F(Store, ADeletedFolderIsMadeAgain) {
    RealCopy copy(root);
    copy.set(1);
    fs::remove_all(root);
    copy.set(2);
    EXPECT_EQ(RealCopy(root).number(), 2);
}

TEST_F(Store, SteadyChangesAreWrittenOnceASecondAndFlushedAtTheEnd) {
    {
        RealCopy copy(root);
        for (int number = 1; number <= 120; ++number) copy.set(number);
        const uint64_t before = writes_of(copy);
        for (int number = 121; number <= 720; ++number) copy.set(number);
        EXPECT_TRUE(copy.status().pending);
        EXPECT_EQ(writes_of(copy) - before, 10u);
    }
    EXPECT_EQ(RealCopy(root).number(), 720);
}

TEST(Pace, AScoreThatRisesInRalliesIsNeverBehind) {
    platform::MemoryDisk disk;
    platform::Storage storage(disk, false);
    Copy copy(storage.api(), 1);
    // Sixty points in two seconds, and then two a second.
    for (int number = 1; number <= 1000; ++number) {
        copy.set(number);
        ASSERT_FALSE(copy.status().pending) << number;
        copy.pass(number % 200 < 60 ? 1 : 29);
    }
}

TEST(Pace, ALargeSaveIsWrittenLessOften) {
    platform::MemoryDisk disk;
    platform::Storage storage(disk, false);
    Copy copy(storage.api(), 1);
    copy.table.set("world", {abi::SaveType::blob, abi::array_of(Bytes(engine::SaveStore::small_file_size))});
    for (int number = 1; number <= 120; ++number) copy.set(number), copy.pass(29);
    EXPECT_EQ(writes_of(copy), engine::SaveStore::credit_seconds + 60);
}

TEST(DataFolder, FollowsTheXdgRules) {
    setenv("HOME", "/home/a", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    EXPECT_EQ(platform::user_data_folder(), "/data");
    for (const char* ignored : {"", "relative"}) {
        setenv("XDG_DATA_HOME", ignored, 1);
        EXPECT_EQ(platform::user_data_folder(), "/home/a/.local/share");
    }
    unsetenv("HOME");
    EXPECT_EQ(platform::user_data_folder(), "");
}

/// A device that cannot wait, as the web's cannot: a job is done only when the test says so.
struct LateDevice {
    platform::MemoryDisk disk;
    platform::Storage storage{disk, false};
    std::optional<abi::StorageJob> job;

    void submit(const abi::StorageJob* next) { job = *next; }
    bool answer(bool /*wait*/, abi::StorageAnswer* out) {
        return !job && storage.api().call(&abi::StorageApi::answer, false, out);
    }
    abi::Ref<abi::StorageApi> api() {
        static constexpr abi::StorageApi table{.submit = abi::thunk<&LateDevice::submit>,
                                               .answer = abi::thunk<&LateDevice::answer>};
        return {&table, this};
    }
    void serve(Copy& copy) {
        for (copy.store.poll(); job; copy.store.poll()) {
            storage.api().call(&abi::StorageApi::submit, &*job);
            job.reset();
        }
    }
};

TEST(LateAnswers, AFlushFinishesWithNoMoreTicks) {
    LateDevice device;
    Copy copy(device.api(), 1);
    EXPECT_FALSE(copy.store.poll());
    device.serve(copy);
    EXPECT_TRUE(copy.store.poll());
    for (int number = 1; number <= 100; ++number) {
        copy.set(number);
        device.serve(copy);
    }
    EXPECT_TRUE(copy.status().pending);
    copy.store.flush();
    device.serve(copy);
    EXPECT_FALSE(copy.status().pending);

    Copy next(device.api(), 1);
    device.serve(next);
    EXPECT_EQ(next.number(), 100);
}

TEST(LateAnswers, AGameThatStartsBeforeItsSavesArriveNeverWrites) {
    LateDevice device;
    Copy copy(device.api(), 1);
    copy.store.finish_loading();
    copy.save(1);
    device.serve(copy);
    EXPECT_EQ(copy.status().error, SaveError::unreadable);
    EXPECT_TRUE(copy.store.stored().empty());
}

} // namespace
} // namespace pipit::test
