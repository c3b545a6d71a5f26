#include <algorithm>
#include <csignal>

#include "package/android/android.hpp"
#include "package/android/archive.hpp"
#include "package/android/resources.hpp"
#include "package/toolchain.hpp"
#include "support/failure.hpp"

namespace pipit::tools {
namespace {

using namespace android;

/// The SDK's own comes first: an adb of another version would restart the server under Android Studio.
fs::path find_adb(const AndroidTools& tools) {
    fs::path adb = tools.sdk / "platform-tools/adb";
    return !tools.sdk.empty() && fs::exists(adb) ? adb : require_program({"adb"}, "android");
}

/// The words of a command's answer. adb may first say that it starts its server.
Names ask_device(const fs::path& adb, const Command& command) {
    const Outcome outcome = run_captured(Command{adb, "shell"} + command);
    const Names lines = split(outcome.output, "\r\n");
    if (outcome.status == 0 && !lines.empty()) return split(lines.back(), ", ");
    fail(
        "adb cannot reach a device:\n{}Plug in a phone with USB debugging on, and allow this computer. If there are "
        "several, set ANDROID_SERIAL to one from `adb devices`.",
        outcome.output);
}

/// The device lists its ABIs with the best first.
Abi abi_for_device(const fs::path& adb, const AndroidTools& tools) {
    const Names names = ask_device(adb, {"getprop", "ro.product.cpu.abilist"});
    const std::vector<Abi> abis = available_abis(tools);
    for (const std::string& name : names) {
        if (const auto abi = std::ranges::find(abis, name, &Abi::name); abi != abis.end()) return *abi;
    }
    return choose_abis(tools, {names.at(0)}, false).front(); // It says what is missing.
}

void install(const fs::path& adb, const fs::path& apk, const std::string& id) {
    const Outcome outcome = run_captured({adb, "install", "-r", apk});
    if (outcome.status == 0) return;
    const auto says = [&outcome](const char* text) { return outcome.output.find(text) != std::string::npos; };
    if (says("INSTALL_FAILED_UPDATE_INCOMPATIBLE") || says("INSTALL_FAILED_VERSION_DOWNGRADE"))
        fail(
            "the device has {0} with another key or a later version code. `adb uninstall {0}` removes it, with its "
            "saves",
            id);
    if (says("INSTALL_FAILED_OLDER_SDK")) fail("the device is too old; a game needs Android 9 or later");
    fail("cannot install the game:\n{}", outcome.output);
}

} // namespace

int play_on_android(const Target& /*target*/, const Project& project, const RunOptions& options) {
    if (options.ticks || options.seed || options.threads != 0 || !options.screenshot.empty() ||
        !options.renderer.empty())
        fail(
            "a game on a phone runs as players get it; leave out --ticks, --seed, --threads, --screenshot and "
            "--renderer");
    const AndroidTools tools = find_android_tools();
    const fs::path adb = find_adb(tools);
    const std::string id = project.package_id();
    {
        const Libraries libraries = build_libraries(project, tools, {abi_for_device(adb, tools)});
        const fs::path apk = libraries.front().linker->scratch() / "game.apk";
        write_file(apk, make_package(project, libraries, Format::apk, open_key({})));
        write_symbols(libraries, project.work_folder() / "symbols");
        install(adb, apk, id);
    }

    // The log is shown from this time on the device's own clock, and is not cleared for other users of it.
    const std::string now = ask_device(adb, {"date", "+%s"}).at(0) + ".000";
    const std::string started =
        run_step({adb, "shell", "am", "start", "-S", "-n", id + "/" + activity_class}, "start the game");
    if (started.find("Error:") != std::string::npos) fail("cannot start the game:\n{}", started);
    fmt::print(stderr, "{} is running. Its log follows, until Ctrl+C.\n", id);
    // Other processes than the game's report its crashes, so the log is chosen by tag.
    const Outcome outcome = run_attached(
        {adb, "logcat", "-v", "brief", "-T", now, "pipit:V", "AndroidRuntime:E", "libc:F", "DEBUG:F", "*:S"});
    return outcome.status == 128 + SIGINT ? 0 : outcome.status;
}

} // namespace pipit::tools
