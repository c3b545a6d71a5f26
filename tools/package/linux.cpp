#include "package/linux.hpp"

#include "package/program.hpp"
#include "package/toolchain.hpp"
#include "support/installation.hpp"

namespace pipit::tools {
namespace {

/// The presets that have the targets' own names build the tests, with GCC.
Sdk handheld_sdk(const Target& target) {
    return build_sdk(target.name == "linux-arm64" ? "handheld-arm64" : "handheld-armhf", target.name);
}

} // namespace

fs::path package_linux(const Target& target, const Project& project, const BuildOptions& options) {
    return package_program(
        project, target.name == "linux" ? installation().sdk : handheld_sdk(target), options,
        {.magic = "\177ELF", .program_folder = "bin", .library_folder = "lib", .game_library = "libpipit_game.so"});
}

int simulate_under_qemu(const Target& target, const Project& project, platform::RunPlan plan) {
    const Linker linker(project, handheld_sdk(target));
    Command emulator = linker.sdk().emulator;
    emulator.front() = require_program({emulator.front()}, target.name);
    linker.game().fill(plan);
    return play_attached(emulator + Command{linker.link_simulator("simulator")}, plan);
}

} // namespace pipit::tools
