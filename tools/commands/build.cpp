#include <fmt/core.h>

#include "commands/commands.hpp"
#include "package/target.hpp"
#include "support/failure.hpp"

namespace pipit::tools {

int package_game(const BuildOptions& options) {
    const Target& target = find_target(options.target);
    const AndroidOptions& android = options.android;
    if (target.name != "android" &&
        (!android.keystore.empty() || !android.key.empty() || !android.abis.empty() || android.gradle))
        fail("--keystore, --key, --abi and --gradle are only for android");
    fmt::print("{}\n", target.package(target, load_project(options.folder), options).string());
    return 0;
}

} // namespace pipit::tools
