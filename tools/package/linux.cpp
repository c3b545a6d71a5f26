#include "package/linux.hpp"

#include "package/program.hpp"
#include "package/toolchain.hpp"
#include "support/installation.hpp"

namespace pipit::tools {

fs::path package_linux(const Target& target, const Project& project, const BuildOptions& options) {
    return package_program(
        project, target.name == "linux" ? installation().sdk : build_sdk(target.name, target.name), options,
        {.magic = "\177ELF", .program_folder = "bin", .library_folder = "lib", .game_library = "libpipit_game.so"});
}

int simulate_under_qemu(const Target& target, const Project& project, platform::RunPlan plan) {
    const Linker linker(project, build_sdk(target.name, target.name));
    Command emulator = linker.sdk().emulator;
    emulator.front() = require_program({emulator.front()}, target.name);
    linker.game().fill(plan);
    return play_attached(emulator + Command{linker.link_simulator("simulator")}, plan);
}

} // namespace pipit::tools
