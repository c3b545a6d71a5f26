#include "package/android/archive.hpp"
#include "package/android/resources.hpp"
#include "support/failure.hpp"
#include "support/zip.hpp"

namespace pipit::tools {
namespace {

using namespace android;
using namespace std::chrono_literals;

void check_id(const Project& project, Names& problems) {
    if (project.settings.id.empty()) return problems.push_back(missing_id(project));
    if (!project.settings.id.starts_with("com.example.")) return;
    problems.push_back(fmt::format("{}: an id cannot start with com.example. Use your own domain, or id = \"{}\"",
                                   project.path("game.toml").string(), unique_id(project.settings.name)));
}

void check_key(const AndroidOptions& options, Names& problems) {
    if (options.keystore.empty() && options.key.empty())
        return problems.push_back("the bundle would have the debug key. Add --keystore FILE");
    const Key key = open_key(options);
    const auto add = [&](std::string_view problem) {
        problems.push_back(fmt::format("{}: the key '{}' {}", options.keystore, key.alias, problem));
    };
    if (key.owner.find("CN=Android Debug") != std::string::npos) add("is a debug key. Make one of your own");
    if (key.expires < std::chrono::sys_days(2033y / 10 / 23))
        add("must be valid beyond 22 October 2033. Make one with `keytool -validity 10000`");
    if (key.algorithm.find("RSA") == std::string::npos || std::strtol(key.algorithm.c_str(), nullptr, 10) < 2048)
        add(fmt::format("is a {}, and not an RSA key of 2048 bits or more", key.algorithm));
}

/// Play counts what one device downloads.
void check_build(const Project& project, const AndroidOptions& options, Names& problems) {
    constexpr size_t most_megabytes = 200;
    const AndroidTools tools = find_android_tools();
    const std::vector<Abi> abis = choose_abis(tools, options.abis, true);
    if (abis.front().name == "armeabi-v7a") problems.emplace_back("a bundle with armeabi-v7a must have arm64-v8a too");
    for (const Library& library : build_libraries(project, tools, abis)) {
        const size_t size = zipped_size(library.stripped);
        if (size <= most_megabytes * 1'000'000) continue;
        problems.push_back(
            fmt::format("the download for {} is {} MB, and may be {}. `pipit build` lists the largest assets",
                        library.abi, size / 1'000'000, most_megabytes));
    }
}

} // namespace

int check_for_play(const BuildOptions& options) {
    const Project project = load_project(options.folder);
    Names problems;
    check_id(project, problems);
    check_key(options.android, problems);
    try {
        check_build(project, options.android, problems);
    } catch (const Failure& failure) {
        problems.push_back(fmt::format("the game does not build: {}", failure.what()));
    }
    if (problems.empty()) {
        fmt::print(
            "Nothing was found that Google Play would refuse. It will want a version code above any that it "
            "has had; this is {}.\n",
            project.app.version_code);
        return 0;
    }
    fmt::print("Google Play would refuse this game:\n");
    for (const std::string& problem : problems) fmt::print("- {}\n", problem);
    return 1;
}

} // namespace pipit::tools
