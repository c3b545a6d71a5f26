#pragma once

// All that the tool asks of the operating system beyond the standard library.

#include <chrono>
#include <optional>

#include "support/files.hpp"

namespace pipit::tools {

/// A program's path and then its arguments. No shell ever sees them.
using Command = std::vector<std::string>;

[[nodiscard]] inline Command operator+(Command command, const Command& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

struct Outcome {
    int status = 0;     ///< The exit status, or 128 plus the signal that ended the program.
    std::string signal; ///< That signal's description; empty if the program exited.
    std::string output; ///< From `run_captured`: its standard output and error together.
};

/// Runs a program and collects what it prints. Several threads may call this.
[[nodiscard]] Outcome run_captured(const Command& command);
/// The same for a compiler or a linker, which takes about a tenth less time with huge pages. Wine cannot start with
/// them.
[[nodiscard]] Outcome run_compiler(const Command& command);
/// Runs a program on this one's terminal. A request to stop this program is passed on to it, and it is
/// killed if it still runs 5 seconds later.
[[nodiscard]] Outcome run_attached(const Command& command);
/// The same, but it collects what the program prints.
[[nodiscard]] Outcome run_quietly(const Command& command);
[[nodiscard]] bool runs_as_root();
/// This program's file, through any links.
[[nodiscard]] fs::path own_program();
/// True if standard error is a terminal.
[[nodiscard]] bool errors_go_to_terminal();
/// What the user types, unseen, after `prompt`. Nothing if standard input is not a terminal.
[[nodiscard]] std::optional<std::string> ask_secret(const std::string& prompt);

/// What can be known of a file's contents without reading them.
struct FileStamp {
    uint64_t size = 0;
    uint64_t identity = 0; ///< Differs after any write, even one that puts the modification time back.
    std::chrono::system_clock::time_point changed;
};

/// Nothing if there is no such file.
[[nodiscard]] std::optional<FileStamp> stamp_of(const fs::path& path);

/// Why files cannot be made in `folder`; no error if they can.
[[nodiscard]] std::error_code check_writable(const fs::path& folder);

/// Waits until no other process or thread holds `path`, and holds it until destroyed or the process dies.
class FileLock {
public:
    explicit FileLock(const fs::path& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    int descriptor_;
};

/// A new private folder, which is removed with all that it holds.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const fs::path& parent = fs::temp_directory_path());
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

} // namespace pipit::tools
