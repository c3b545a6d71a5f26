#include "package/windows.hpp"

#include "package/program.hpp"
#include "package/toolchain.hpp"
#include "package/windows_resources.hpp"
#include "support/failure.hpp"

namespace pipit::tools {
namespace {

/// The game's resources, as a file that the linker takes.
class Resources {
public:
    explicit Resources(const Project& project) { write_file(path(), windows_resources(project)); }
    [[nodiscard]] fs::path path() const { return folder_.path() / "resources.res"; }

private:
    TemporaryFolder folder_;
};

/// What goes before a program to run it, in a Wine prefix of Pipit's own. That is made when it is first needed.
Command wine(const Target& target) {
    const fs::path prefix = user_cache_folder() / "wine";
    const Command no_display{"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"};
    // Wine would offer to download Mono and Gecko, add to the desktop's menus, and wait in a debugger after a crash.
    // It reads file names in the locale's encoding.
    const Command settings{"WINEPREFIX=" + prefix.string(), "WINEDEBUG=-all", "LC_ALL=C.UTF-8",
                           "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
                           require_program({"wine", "wine64"}, target.name)};
    const Command env{require_program({"env"}, target.name)};

    fs::create_directories(prefix.parent_path());
    const FileLock lock(prefix.string() + ".lock");
    if (const fs::path ready = prefix / "pipit-ready"; !fs::exists(ready)) {
        fmt::print(stderr, "Setting up Wine in {}. That is done once.\n", prefix.string());
        fs::remove_all(prefix); // Wine cannot finish one that it left half made.
        // With a display it would show a dialog. The step lasts until its services, which have none, have gone.
        run_step(env + no_display + settings + Command{"wineboot", "--init"}, "set up Wine");
        write_file(ready, {});
    }
    return env + settings;
}

} // namespace

fs::path package_windows(const Target& target, const Project& project, const BuildOptions& options) {
    const fs::path out = options.out;
    if (!options.shared && out.has_filename() && !fs::is_directory(out) && suffix_of(out) != ".exe")
        fail("{}: Windows runs only a file whose name ends with .exe", options.out);
    const Resources resources(project);
    return package_program(
        project, build_sdk(target.name, target.name), options,
        {.magic = "MZ", .suffix = ".exe", .game_library = "libpipit_game.dll", .link_arguments = {resources.path()}});
}

int simulate_under_wine(const Target& target, const Project& project, platform::RunPlan plan) {
    const Resources resources(project);
    Sdk sdk = build_sdk(target.name, target.name);
    sdk.sim.push_back(resources.path());
    const Linker linker(project, std::move(sdk));
    linker.game().fill(plan);
    return play_attached(wine(target) + Command{linker.link_simulator("simulator.exe")}, plan);
}

int play_under_wine(const Target& target, const Project& project, const RunOptions& options) {
    const Resources resources(project);
    const Linker linker(project, build_sdk(target.name, target.name));
    Command command{linker.link_package("game.exe", {resources.path()})};
    const auto pass = [&command](const char* option, const std::string& value) {
        if (!value.empty()) command.insert(command.end(), {option, value});
    };
    pass("--renderer", options.renderer);
    pass("--screenshot", options.screenshot);
    pass("--ticks", options.ticks ? std::to_string(*options.ticks) : "");
    pass("--seed", options.seed ? std::to_string(*options.seed) : "");
    return run_attached(wine(target) + command).status;
}

} // namespace pipit::tools
