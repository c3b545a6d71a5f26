#include "package/target.hpp"

#include "package/android/android.hpp"
#include "package/linux.hpp"
#include "package/web/web.hpp"
#include "package/windows.hpp"

namespace pipit::tools {
namespace {

const std::vector<Target>& targets() {
    static const std::vector<Target> all{
        {"linux", &package_linux}, // `pipit run` plays it with no package.
        {"web", &package_web, &simulate_in_chromium, &serve_web},
        {"linux-arm64", &package_linux, &simulate_under_qemu},
        {"linux-armhf", &package_linux, &simulate_under_qemu},
        {"android", &package_android, nullptr, &play_on_android},
        {"windows", &package_windows, &simulate_under_wine, &play_under_wine},
    };
    return all;
}

} // namespace

Names target_names() {
    Names names;
    for (const Target& target : targets()) names.push_back(target.name);
    return names;
}

const Target& find_target(std::string_view name) { return targets()[choose(name, target_names(), "target")]; }

} // namespace pipit::tools
