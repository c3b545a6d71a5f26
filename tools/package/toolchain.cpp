#include "package/toolchain.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "support/failure.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

/// An installed file may keep its time when it is upgraded, so each set of sources has a folder of its own.
fs::path sdks_folder() {
    const Installation& pipit = installation();
    if (!pipit.sdks.empty()) return pipit.sdks;
    uint64_t hash = hash_of(pipit.source.string());
    for (const std::string& file : list_files(pipit.source)) hash = hash_bytes(read_file(pipit.source / file), hash);
    return user_cache_folder() / fmt::format("sdk-{}-{:016x}", pipit.version, hash);
}

/// Copies what `ninja` makes of an SDK, and the file that says with what it was made.
void copy_runtime(const fs::path& from, const fs::path& to) {
    fs::create_directories(to);
    for (const char* part : {"lib", "stubs", "sdk.txt"}) {
        if (fs::exists(from / part))
            fs::copy(from / part, to / part, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    }
}

/// Takes the installation's own build, if it has one that was made with the toolchain that CMake has found here.
bool take_prebuilt(const std::string& preset, const fs::path& folder) {
    const fs::path prebuilt = installation().prebuilt / preset;
    if (!fs::exists(prebuilt / "sdk.txt") || read_text(prebuilt / "sdk.txt") != read_text(folder / "sdk.txt"))
        return false;
    if (const fs::path mark = folder / "copied"; !fs::exists(mark)) {
        copy_runtime(prebuilt, folder);
        write_file(mark, {});
    }
    return true;
}

} // namespace

std::string install_advice(std::string_view group) {
    Names packages;
    for (const std::string& line : split(read_text(installation().source / "cmake/packages.txt"), "\n")) {
        const Names words = split(line, ": ");
        if (words.size() > 1 && (words[0] == group || words[0] == "cross"))
            packages.insert(packages.end(), words.begin() + 1, words.end());
    }
    return fmt::format("On Debian, this installs what is needed:\n    sudo apt-get install --no-install-recommends {}",
                       fmt::join(packages, " "));
}

fs::path require_program(const Names& names, std::string_view group) {
    const char* path = std::getenv("PATH");
    for (const std::string& name : names) {
        for (const fs::path folder : split(path ? path : "", ":")) {
            std::error_code unreadable;
            if (fs::is_regular_file(folder / name, unreadable)) return folder / name;
        }
    }
    fail("the program '{}' is not installed. {}", names.front(), install_advice(group));
}

Sdk build_sdk(const std::string& preset, std::string_view group, const Command& options) {
    const Installation& pipit = installation();
    const fs::path cmake = require_program({"cmake"}, group);
    const fs::path ninja = require_program({"ninja"}, group);
    const fs::path folder = sdks_folder() / preset;
    fs::create_directories(folder.parent_path());
    const FileLock lock(folder.string() + ".lock");
    const auto run = [&](const Command& command) {
        const Outcome outcome = run_compiler(command);
        if (outcome.status == 0) return;
        // CMake would remember what it did not find.
        fs::remove(folder / "CMakeCache.txt");
        fail("{}\nPipit cannot be built for {}, perhaps because a tool is missing. {}", outcome.output, preset,
             install_advice(group));
    };

    const fs::path options_file = folder / "sdk-options";
    if (!fs::exists(folder / "CMakeCache.txt") || !fs::exists(folder / "sdk.txt") ||
        read_saved<Command>(options_file) != options) {
        // A user's compiler may be newer than Pipit, and warn of more.
        run(Command{cmake, "--fresh", "-S", pipit.source, "-B", folder, "--preset", preset, "-DPIPIT_TESTS=OFF",
                    pipit.sdks.empty() ? "-DPIPIT_WARNINGS_AS_ERRORS=OFF" : "-DPIPIT_WARNINGS_AS_ERRORS=ON"} +
            options);
        write_file(options_file, archived(options));
    }
    if (!take_prebuilt(preset, folder)) {
        if (!fs::exists(folder / "lib/libpipit_base.a"))
            fmt::print(stderr, "Building Pipit for {}. That is done once, and takes a minute or two.\n", preset);
        run({ninja, "-C", folder, "pipit_sdk"});
    }
    return read_sdk(preset, folder, pipit.source);
}

void write_prebuilt(const fs::path& folder) {
    for (const std::string preset : {"android", "web"}) {
        fs::remove_all(folder / preset);
        try {
            copy_runtime(build_sdk(preset, preset).folder, folder / preset);
        } catch (const Failure& failure) {
            fmt::print(stderr, "warning: the runtime for {} is left to be built on first use: {}\n", preset,
                       failure.what());
        }
    }
}

} // namespace pipit::tools
