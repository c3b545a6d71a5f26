#include "compile/cmake_game.hpp"

#include "compile/compiler.hpp"
#include "package/toolchain.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace pipit::tools {

bool has_cmake_build(const Project& project) {
    const fs::path file = project.path("CMakeLists.txt");
    return fs::is_regular_file(file) && text_of(read_file(file)).find("pipit_add_game") != std::string_view::npos;
}

Command build_with_cmake(const Project& project, const Sdk& sdk, const fs::path& folder) {
    const fs::path cmake = require_program({"cmake"}, "cross");
    const fs::path notes = folder / "link-notes";
    const fs::path target = folder / "link-notes.target";
    const auto run = [&](const Command& command) {
        const Outcome outcome = run_captured(command);
        if (outcome.status != 0 || outcome.output.find("warning") != std::string::npos)
            fmt::print(stderr, "{}", outcome.output);
        if (outcome.status == 0) return;
        throw BuildFailure(
            project.path("CMakeLists.txt").string() + ": the game does not build; see the messages above",
            outcome.output);
    };

    // A project that would fetch Pipit gets this one, so that it matches the runtime that it is linked with.
    const std::string package = sdk.folder / "cmake";
    const Command configure = Command{cmake,
                                      "--fresh",
                                      "-S",
                                      fs::canonical(project.folder),
                                      "-B",
                                      folder,
                                      "-G",
                                      "Ninja",
                                      "-DCMAKE_MAKE_PROGRAM=" + require_program({"ninja"}, "cross").string(),
                                      "-DCMAKE_BUILD_TYPE=Release",
                                      "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -g1",
                                      "-DCMAKE_C_FLAGS_RELEASE=-O2 -g1",
                                      "-DPipit_DIR=" + package,
                                      "-DFETCHCONTENT_SOURCE_DIR_PIPIT=" + package,
                                      "-DPIPIT_TOOL=" + installation().tool.string(),
                                      "-DPIPIT_LINK_NOTES=" + notes.string()} +
                              sdk.cmake;
    if (read_saved<Command>(folder / "configured") != configure) {
        fmt::print(stderr, "Configuring {}\n", project.path("CMakeLists.txt").string());
        run(configure);
        if (!fs::exists(target)) fail("{}: it never calls pipit_add_game", project.path("CMakeLists.txt").string());
        write_file(folder / "configured", archived(configure));
    }
    run({cmake, "--build", folder, "--target", "build.ninja"}); // The game's target may have a new name.
    run({cmake, "--build", folder, "--target", read_text(target), "--", "-d", "keepdepfile"});
    return read_saved<Command>(notes);
}

std::set<fs::path> inputs_of_cmake_build(const fs::path& folder) {
    const Command tool{require_program({"ninja"}, "cross"), "-C", folder, "-t"};
    Names files;
    // Ninja's own record of an object's inputs breaks a path at an apostrophe, so the compiler's is read.
    for (const std::string& line : split(run_captured(tool + Command{"deps"}).output, "\n")) {
        const fs::path rule = folder / (line.substr(0, line.find(": #deps")) + ".d");
        if (line.starts_with(' ') || !fs::exists(rule)) continue;
        files = std::move(files) + parse_dependencies(text_of(read_file(rule)));
    }
    // These are what CMake itself has read, less its own modules, wherever it is installed.
    for (const std::string& line : split(run_captured(tool + Command{"query", "build.ninja"}).output, "\n")) {
        if (line.starts_with("    | ") && line.find("/share/cmake-") == line.npos) files.push_back(line.substr(6));
    }
    std::set<fs::path> inputs;
    for (const std::string& file : files) {
        if (file.starts_with('/') && !file.starts_with(folder.string())) inputs.emplace(file);
    }
    return inputs;
}

LinkCommand parse_link_command(const Command& command) {
    LinkCommand link;
    for (size_t i = 1; i < command.size(); ++i) {
        const std::string& word = command[i];
        if (word == "-o" && i + 1 < command.size()) {
            link.output = command[++i];
        } else if (!word.starts_with("-Wl,--dependency-file")) {
            link.inputs.push_back(fs::is_regular_file(word) ? fs::absolute(word).string() : word);
        }
    }
    if (link.output.empty()) fail("this is no linker's command, since it has no -o");
    return link;
}

} // namespace pipit::tools
