#include "package/linker.hpp"

#include <algorithm>

#include "package/bare_library.hpp"
#include "package/notices.hpp"
#include "project/workspace.hpp"
#include "reports/kept_builds.hpp"
#include "reports/report_flags.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

bool is_file(const std::string& word) {
    std::error_code not_a_path;
    return fs::is_regular_file(word, not_a_path);
}

/// A word that names a file counts by its contents alone, since some are in temporary folders.
uint64_t hash_command(const Command& command) {
    uint64_t hash = hash_of(command.front());
    for (const std::string& word : std::span(command).subspan(1))
        hash = hash_of(hash, is_file(word) ? hash_bytes(read_file(word)) : hash_of(word));
    return hash;
}

} // namespace

bool is_object(const std::string& word) {
    return word.ends_with(".o") || word.ends_with(".obj") || word.ends_with(".a");
}

std::string run_step(const Command& command, std::string_view what) {
    Outcome outcome = run_captured(command);
    if (outcome.status != 0) fail("cannot {}:\n{}", what, outcome.output);
    return std::move(outcome.output);
}

Linker::Linker(const Project& project, Sdk sdk, bool shared)
    : project_(project),
      sdk_(link_for_reports(std::move(sdk), project)),
      shared_(shared),
      game_(build_game(project, sdk_, shared)) {}

Linker::Linker(const Project& project, Sdk sdk, BuiltGame game)
    : project_(project), sdk_(link_for_reports(std::move(sdk), project)), game_(std::move(game)) {}

fs::path Linker::link_package(const std::string& name, const Command& more) const {
    const fs::path& folder = scratch();
    fs::copy_file(game_.pack, folder / "pipit_pack", fs::copy_options::overwrite_existing);
    write_file(folder / "pipit_notices", bytes_of(sdk_.values.contains("notices_apart") ? "" : notices(sdk_)));
    const auto compile = [&](const fs::path& source, const Command& flags) {
        const fs::path object = folder / source.filename().replace_extension(".o");
        run_step(sdk_.compile + flags + Command{"-g0", "-c", source, "-o", object}, "compile the package's own code");
        return object;
    };
    // Link-time optimisation would put off the assembler until its files cannot be found.
    Command objects{compile(installation().source / "src/platform/common/package_data.cpp",
                            {"-fno-lto", "-I", folder, "-Xassembler", "-I" + folder.string(),
                             fmt::format("-DPIPIT_PACK_SIZE={}", fs::file_size(game_.pack)),
                             fmt::format("-DPIPIT_CODE_ID={}ull", game_.code.code_id)})};
    if (!shared_) objects.push_back(compile(installation().source / "src/base/optional_parts.cpp", features().flags()));
    if (!shared_) objects = objects + bare_library_for(sdk_, game_.code);

    fs::path program = link(name, sdk_.platform, objects + more);
    check_id(shared_ ? game_.code.library : program);
    const Command modules = shared_ ? sdk_.modules + Command{game_.code.library} : Command{};
    keep_build(project_, game_, modules + Command{program});
    return program;
}

fs::path Linker::link_simulator(const std::string& name) const {
    fs::path program = link(name, sdk_.sim, {});
    if (project_.on_desk) keep_build(project_, game_, {program});
    return program;
}

fs::path Linker::link(const std::string& name, const Command& platform, const Command& more) const {
    fs::path file = scratch() / name;
    const Command objects = shared_ ? Command{} : game_.code.objects;
    const Command command = sdk_.link + more + objects + Command{platform.front()} +
                            (shared_ ? sdk_.shared_host : sdk_.linked_host) + sdk_.libraries +
                            Command(platform.begin() + 1, platform.end()) + sdk_.program;

    // Optimising a whole program takes seconds, so the last one is kept, under the hash of what made it.
    const Workspace space(project_, fmt::format("link-{}-{}", sdk_.preset, name));
    const fs::path kept = space.folder() / fmt::format("{:016x}", hash_command(command));
    // A game's own CMake project may name a library that only the linker can find, and that may have changed.
    if (!fs::exists(kept) || !std::ranges::all_of(objects, is_file)) {
        const Outcome outcome = run_compiler(command + Command{"-o", space.folder() / name});
        if (outcome.status != 0) fail("cannot link the game:\n{}", outcome.output);
        fs::rename(space.folder() / name, kept);
        space.prune({kept});
    }
    fs::copy_file(kept, file, fs::copy_options::overwrite_existing);
    symbols_.erase(file);
    return file;
}

bool Linker::holds(const fs::path& file, std::string_view part) const {
    // A linked WebAssembly module has its names only as the source spells them.
    std::string plain;
    for (const std::string& name : split(part, "0123456789")) plain += (plain.empty() ? "" : "::") + name;
    std::string& symbols = symbols_[file];
    if (symbols.empty()) symbols = run_step(sdk_.nm + Command{file}, "list the game's symbols");
    return symbols.find(part) != symbols.npos || symbols.find(plain) != symbols.npos;
}

Bytes Linker::stripped(const fs::path& file) const {
    const fs::path copy = scratch() / "stripped";
    run_step(sdk_.strip + Command{"--strip-all", "-o", copy, file}, "strip the game");
    return read_file(copy);
}

/// Players' saves would be kept under the game's name, and lost when it changes or shared with a namesake's.
void Linker::check_id(const fs::path& file) const {
    constexpr char save[] = "5pipit5Saves5write";
    if (!project_.settings.id.empty() || !holds(file, save)) return;
    std::string where;
    for (const CompiledSource& source : game_.code.sources) {
        for (const std::string& symbol : source.imports) {
            if (symbol.find(save) != symbol.npos) where = fmt::format(", in {}", source.source.string());
        }
    }
    fail("{}: the game saves{}, so it needs an id to be packaged. Add this under its name: id = \"{}\"",
         project_.path("game.toml").string(), where, unique_id(project_.settings.name));
}

} // namespace pipit::tools
