#pragma once

// The verbs of the `pipit` command. Each returns its exit status, or throws a `Failure`.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pipit::tools {

/// An empty path means none.
struct RunOptions {
    std::string folder = ".";
    std::string target = "linux";
    std::string device;
    bool headless = false;
    std::optional<uint64_t> ticks;
    std::optional<uint64_t> seed;
    uint32_t threads = 0;
    std::string script;
    std::string record;
    bool verify = false;
    std::string replay;
    uint64_t from = 0;
    std::string screenshot;
    std::string audio;
    std::string renderer;
    std::string player_folder;
    bool folder_named = false;
    uint32_t patience = 10; ///< The seconds in one call of the game that make a hang; 0 for any.
    bool debug = false;
    bool sanitize = false;
    std::string under; ///< A command to put before the game's own.
    std::optional<uint32_t> players;
    /// Of the simulated link between them, in milliseconds and percent.
    std::optional<uint32_t> delay, jitter, loss;
    bool network = false;
    bool every_frame = false;
};

/// One of several machines that share out a command's work.
struct Shard {
    uint32_t number = 1; ///< From 1 to `count`.
    uint32_t count = 1;

    [[nodiscard]] bool takes(uint64_t job) const { return job % count == number - 1; }
};

struct TestOptions {
    std::string folder = ".";
    std::string report; ///< A folder; by default, the game's cache.
    Shard shard;
    bool update = false;
    bool sanitize = false;
};

struct TortureOptions {
    static constexpr uint32_t usual_patience = 5; ///< Android gives an app as long to answer.

    std::string folder = ".";
    uint64_t seed = 0;
    uint32_t runs = 100;
    uint32_t patience = usual_patience; ///< In seconds.
    Shard shard;
    std::string renderer = "soft";
    std::string replay; ///< A script to play in place of random runs.
    uint32_t soak = 0;  ///< Hours of one run, in place of many short ones.
};

struct CaptureOptions {
    std::string folder = ".";
    std::string script;
    std::string out;
    std::string device;
};

struct AndroidOptions {
    std::string keystore; ///< Empty for the debug key.
    std::string key;
    std::vector<std::string> abis;
    bool gradle = false;
};

struct BuildOptions {
    std::string target;
    std::string folder = ".";
    std::string out;
    bool shared = false;
    AndroidOptions android;
};

/// Copies the template game into a new or empty folder.
int new_game(const std::string& folder);
/// Builds a game and plays it, or a recording of it.
int run_game(RunOptions options);
/// Plays a game's scripts and compares their pictures with the goldens, or with `update` rewrites those.
int test_game(const TestOptions& options);
/// Plays random scenarios under sanitizers, and shrinks the first that fails.
int torture_game(const TortureOptions& options);
/// Makes a script's pictures into a store's screenshots, or the whole script into an animation.
int capture_game(const CaptureOptions& options);
/// Makes a game into a package for a target.
int package_game(const BuildOptions& options);
/// Lists what Google Play would refuse in the bundle that these options make.
int check_for_play(const BuildOptions& options);
/// Stands in for the linker of `pipit_add_game`: links the game in `folder` from the inputs of `command`.
int link_game(const std::string& folder, const std::vector<std::string>& command);
/// The same when the tool runs CMake itself: only writes those inputs to the file `notes`.
int note_link(const std::string& notes, const std::vector<std::string>& command);
/// Writes a file as a game would get it.
int convert_file(const std::string& input, const std::string& output);
/// Converts a file, or each texture under a folder to the format `to`, which is PNG if it is empty.
int convert_path(const std::string& input, const std::string& output, const std::string& to);
/// Prints a crash report, or those in a folder by their stacks.
int print_reports(const std::string& path);
/// Prints the device profiles.
int list_devices();

} // namespace pipit::tools
