// Whatever happens while saving, the old or the new value is left.

#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <map>

#include <pipit/base/random.hpp>

#include "engine/storage/copy.hpp"

namespace {

/// Notes the system calls that saving makes, and fails one of them.
struct Saboteur {
    std::vector<std::string> calls;
    size_t victim = SIZE_MAX;
    int error = 0;

    bool strikes(const char* call) {
        calls.emplace_back(call);
        errno = error;
        return calls.size() - 1 == victim;
    }
};

Saboteur* saboteur = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
ssize_t __real_write(int file, const void* bytes, size_t size);
int __real_fsync(int file);
int __real_renameat(int from_folder, const char* from, int to_folder, const char* to);

ssize_t __wrap_write(int file, const void* bytes, size_t size) {
    if (!saboteur) return __real_write(file, bytes, size);
    return saboteur->strikes("write") ? -1 : __real_write(file, bytes, std::min<size_t>(size, 6000));
}
int __wrap_fsync(int file) {
    struct stat facts{};
    fstat(file, &facts);
    return saboteur && saboteur->strikes(S_ISDIR(facts.st_mode) ? "sync folder" : "sync") ? -1 : __real_fsync(file);
}
int __wrap_renameat(int from_folder, const char* from, int to_folder, const char* to) {
    return saboteur && saboteur->strikes("rename") ? -1 : __real_renameat(from_folder, from, to_folder, to);
}
}
// NOLINTEND(readability-identifier-naming)

namespace pipit::test {
namespace {

using abi::StorageAction;
using testing::AnyOf;
using Crash = OnDisk;

struct Sabotage : Saboteur {
    explicit Sabotage(size_t call = SIZE_MAX, int code = 0) : Saboteur{{}, call, code} { saboteur = this; }
    ~Sabotage() { saboteur = nullptr; }
};

TEST_F(Crash, AThousandKills) {
    struct Progress {
        std::atomic<int64_t> begun;
        std::atomic<int64_t> safe;
    };
    void* memory = mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ASSERT_NE(memory, MAP_FAILED);
    Progress& progress = *new (memory) Progress{};

    // Kills are spread over about three saves, however fast this disk is.
    const auto began = std::chrono::steady_clock::now();
    for (RealCopy copy(scratch / "timing", 1, true); copy.tick < 30;) copy.save(1);
    const auto three_saves = (std::chrono::steady_clock::now() - began) / 10;
    const auto longest = std::clamp<int64_t>(three_saves / std::chrono::microseconds(1), 300, 10'000);

    Random random(3);
    int in_mid_write = 0;
    int64_t number = 0;
    for (int round = 0; round < 1000; ++round) {
        progress.begun = progress.safe = number;
        int ready[2];
        ASSERT_EQ(pipe(ready), 0);
        const pid_t child = fork();
        ASSERT_GE(child, 0);
        if (child == 0) {
            alarm(60);
            RealCopy copy(root, 1, true);
            close(ready[1]);
            for (;;) {
                copy.save(++progress.begun);
                if (copy.status().error != SaveError::none || copy.status().pending) _exit(1);
                progress.safe = progress.begun.load();
            }
        }
        char none = 0;
        close(ready[1]);
        EXPECT_EQ(read(ready[0], &none, 1), 0);
        close(ready[0]);
        usleep(static_cast<useconds_t>(random.bits() % longest));
        kill(child, SIGKILL);
        int status = 0;
        waitpid(child, &status, 0);
        ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) << "round " << round;

        in_mid_write += progress.begun > progress.safe && fs::exists(folder / "partial");
        const RealCopy next(root);
        number = next.number();
        ASSERT_THAT(number, AnyOf(progress.safe.load(), progress.begun.load())) << "round " << round;
        ASSERT_EQ(next.log, "");
    }
    munmap(memory, sizeof(Progress));
    EXPECT_GT(in_mid_write, 0);
    EXPECT_GT(number, 0);
    std::printf("%d kills fell between a file's making and its rename; %lld saves were made\n", in_mid_write,
                static_cast<long long>(number));
}

TEST_F(Crash, NewFoldersTheFileAndThenItsNameAreSynced) {
    RealCopy copy(root);
    const Sabotage watch;
    copy.set(1);
    EXPECT_THAT(watch.calls, testing::ElementsAre("sync folder", "sync folder", "sync folder", "write", "write", "sync",
                                                  "rename", "sync folder"));
}

TEST_F(Crash, AFailureOfEachWriteSyncAndRename) {
    int failures = 0;
    for (const int error : {ENOSPC, EDQUOT, EIO}) {
        for (const int64_t old : {0, 1, 2}) { // No file, one and two.
            for (size_t victim = 0;; ++victim, ++failures) {
                SCOPED_TRACE(testing::Message() << "error " << error << ", old " << old << ", call " << victim);
                fs::remove_all(root.parent_path());
                RealCopy copy(root);
                for (int64_t number = 1; number <= old; ++number) copy.set(number);
                const Sabotage sabotage(victim, error);
                copy.set(5);
                if (victim >= sabotage.calls.size()) break;

                EXPECT_EQ(copy.status().error, error == EIO ? SaveError::write_failed : SaveError::disk_full);
                EXPECT_TRUE(copy.status().pending);
                const bool renamed = victim > 0 && sabotage.calls[victim - 1] == "rename";
                EXPECT_EQ(RealCopy(root).number(), renamed ? 5 : old);

                copy.pass(60);
                EXPECT_EQ(copy.status().error, SaveError::none);
                EXPECT_FALSE(copy.status().pending);
                const RealCopy next(root);
                EXPECT_EQ(next.number(), 5);
                EXPECT_EQ(next.log, "");
            }
        }
    }
    EXPECT_EQ(failures, 3 * (10 + 7 + 7));
}

TEST_F(Crash, AnInterruptedWriteGoesOn) {
    RealCopy copy(root);
    copy.set(1);
    const Sabotage sabotage(1, EINTR);
    copy.set(2);
    EXPECT_EQ(copy.log, "");
    EXPECT_EQ(RealCopy(root).number(), 2);
}

/// A disk that promises only what it must. When the power goes, any renames that were not synced may have happened,
/// and a file that was not synced holds only some of its bytes.
class FrailDisk : public platform::Disk {
public:
    int steps_left = INT32_MAX;

    std::string choose_folder(const char* name) override { return name; }
    platform::DiskResult run(const abi::StorageStep& step, platform::DiskFile& file) override {
        if (steps_left-- <= 0) return {abi::StorageError::failed, "no power"};
        if (step.action == StorageAction::read && names_.contains(step.name)) {
            const Bytes& bytes = names_[step.name]->bytes;
            file.exists = true;
            std::ranges::copy(bytes, file.bytes.extend(bytes.size()));
        }
        if (step.action == StorageAction::write)
            names_[step.name] = std::make_shared<File>(File{Bytes(step.bytes.begin(), step.bytes.end())});
        if (step.action == StorageAction::sync) names_[step.name]->synced = true;
        if (step.action == StorageAction::rename) {
            renames_.emplace_back(step.new_name, names_[step.new_name] = names_[step.name]);
            names_.erase(step.name);
        }
        if (step.action == StorageAction::sync_folder) {
            synced_names_ = names_;
            renames_.clear();
        }
        return {};
    }

    void reboot(Random& random) {
        for (const auto& [name, file] : std::exchange(renames_, {})) {
            if (random.bits() % 2 == 0) synced_names_[name] = file;
        }
        for (const auto& [name, file] : names_ = synced_names_) {
            if (!std::exchange(file->synced, true)) file->bytes.resize(random.bits() % file->bytes.size());
        }
        steps_left = INT32_MAX;
    }

private:
    struct File {
        Bytes bytes;
        bool synced = false;
    };

    std::map<std::string, std::shared_ptr<File>> names_;
    std::map<std::string, std::shared_ptr<File>> synced_names_;
    std::vector<std::pair<std::string, std::shared_ptr<File>>> renames_;
};

TEST(PowerCut, AtEveryStep) {
    Random random(4);
    FrailDisk disk;
    int64_t safe = 0;
    int64_t begun = 0;
    for (int round = 0; round < 1000; ++round) {
        {
            platform::Storage storage(disk, false);
            Copy copy(storage.api(), 1);
            copy.store.finish_loading();
            ASSERT_THAT(copy.number(), AnyOf(safe, begun)) << "round " << round;
            ASSERT_EQ(copy.log, "");
            disk.steps_left = round % 19; // The claim, and three saves.
            for (begun = copy.number(); !copy.status().pending; copy.save(++begun)) safe = begun;
        }
        disk.reboot(random);
    }
    EXPECT_GT(safe, 1000);
}

} // namespace
} // namespace pipit::test
