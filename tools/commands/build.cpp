#include <fmt/core.h>

#include "commands/commands.hpp"
#include "package/target.hpp"

namespace pipit::tools {

int package_game(const BuildOptions& options) {
    const Target& target = find_target(options.target);
    fmt::print("{}\n", target.package(target, load_project(options.folder), options).string());
    return 0;
}

} // namespace pipit::tools
