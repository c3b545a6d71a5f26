#include "support/system.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "support/failure.hpp"

extern char** environ;

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

namespace pipit::tools {
namespace {

/// Starts a program. With `output`, it reads nothing and prints to that file. `setting` is added to its environment.
pid_t start(const Command& command, const char* output, const char* setting = nullptr) {
    std::vector<char*> arguments;
    for (const std::string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
    arguments.push_back(nullptr);
    std::vector<char*> environment;
    for (char** each = environ; *each; ++each) environment.push_back(*each);
    if (setting) environment.push_back(const_cast<char*>(setting));
    environment.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (output) {
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT, 0600);
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    }
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail("{}: cannot start it: {}", command[0], std::strerror(error));
    return child;
}

Outcome wait_for(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) fail("lost track of a program that was running: {}", std::strerror(errno));
    }
    if (WIFSIGNALED(status)) return {128 + WTERMSIG(status), strsignal(WTERMSIG(status))};
    return {WEXITSTATUS(status)};
}

std::atomic<pid_t> attached_child = 0;
std::atomic<int> stop_request = 0;

/// A game in an endless loop never reads a request to stop, so an alarm follows it up.
void pass_on(int signal) {
    constexpr unsigned seconds_to_stop = 5;
    if (stop_request.exchange(signal) == 0) alarm(seconds_to_stop);
    if (attached_child > 0) kill(attached_child, signal == SIGALRM ? SIGKILL : signal);
}

Outcome attend(const Command& command, const char* output) {
    std::fflush(nullptr);
    attached_child = stop_request = 0;
    std::vector<std::pair<int, void (*)(int)>> handlers;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGALRM})
        handlers.emplace_back(signal, std::signal(signal, pass_on));
    attached_child = start(command, output);
    if (stop_request != 0) pass_on(stop_request);
    Outcome outcome = wait_for(attached_child);
    attached_child = 0;
    alarm(0);
    for (const auto& [signal, handler] : handlers) std::signal(signal, handler);
    return outcome;
}

Outcome capture(const Command& command, Outcome (*run)(const Command&, const char* output)) {
    const TemporaryFolder folder;
    const fs::path output = folder.path() / "output";
    Outcome outcome = run(command, output.c_str());
    outcome.output = text_of(read_file(output));
    return outcome;
}

} // namespace

Outcome run_captured(const Command& command) {
    return capture(command,
                   [](const Command& program, const char* output) { return wait_for(start(program, output)); });
}

Outcome run_compiler(const Command& command) {
    static constexpr char quick_malloc[] =
        "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864:glibc.malloc.tcache_count=1000";
    return capture(command, [](const Command& program, const char* output) {
        return wait_for(start(program, output, std::getenv("GLIBC_TUNABLES") ? nullptr : quick_malloc));
    });
}

Outcome run_attached(const Command& command) { return attend(command, nullptr); }

Outcome run_quietly(const Command& command) { return capture(command, attend); }

bool runs_as_root() { return geteuid() == 0; }

fs::path own_program() { return fs::read_symlink("/proc/self/exe"); }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

std::optional<std::string> ask_secret(const std::string& prompt) {
    const char* typed = isatty(STDIN_FILENO) ? getpass(prompt.c_str()) : nullptr;
    return typed ? std::optional<std::string>(typed) : std::nullopt;
}

std::optional<FileStamp> stamp_of(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return {};
    using namespace std::chrono;
    const nanoseconds changed = seconds(status.st_ctim.tv_sec) + nanoseconds(status.st_ctim.tv_nsec);
    const auto size = static_cast<uint64_t>(status.st_size);
    return FileStamp{size, hash_of(size, status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, changed.count()),
                     system_clock::time_point(duration_cast<system_clock::duration>(changed))};
}

std::error_code check_writable(const fs::path& folder) {
    return {access(folder.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

FileLock::FileLock(const fs::path& path) : descriptor_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) == 0) return;
    const int cause = errno;
    if (descriptor_ >= 0) close(descriptor_);
    fail("{}: cannot lock it: {}", path.string(), std::strerror(cause));
}

FileLock::~FileLock() { close(descriptor_); }

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
    std::string name = fs::absolute(parent / "pipit-XXXXXX").string();
    if (!mkdtemp(name.data())) fail("{}: cannot make this folder: {}", name, std::strerror(errno));
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

} // namespace pipit::tools
