#include <fmt/format.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "commands/launch.hpp"
#include "formats/pack.hpp"
#include "formats/sound/sound.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"

namespace pipit::tools {
namespace {

/// Defines the `pipit_package` of platform/common/package.hpp. The assembler finds the two files in its include folder.
constexpr char package_source[] = R"(
#define EMBED(name) asm(".pushsection .rodata\n.balign 16\n" #name ": .incbin \"" #name "\"\n.byte 0\n.popsection"); \
                    extern "C" [[gnu::visibility("hidden")]] const char name[];
EMBED(pipit_pack)
EMBED(pipit_notices)
struct Package { const char* pack; unsigned long long pack_size; const char* notices; unsigned long long code_id; };
extern "C" const Package pipit_package{pipit_pack, PACK_SIZE, pipit_notices, CODE_ID};
)";

/// Takes the place of engine/features.cpp, so that the linker leaves out the Vorbis decoder.
constexpr char no_features_source[] = R"(
namespace pipit::abi { enum class InterfaceId : unsigned; }
namespace pipit::engine { const void* feature_table(abi::InterfaceId) { return nullptr; } }
)";

bool has_vorbis(const fs::path& path) {
    const Bytes bytes = read_file(path);
    const Result<formats::Pack> pack = formats::Pack::open(bytes);
    if (!pack) fail("{}: {}", path.string(), pack.error().message);
    return std::ranges::any_of(pack->records(), [](const formats::PackRecord& record) {
        if (record.entry.kind != abi::AssetKind::sound) return false;
        const std::optional<formats::CookedSound> sound = formats::read_sound(record.entry.blob);
        return sound && sound->info.codec == formats::Codec::vorbis;
    });
}

constexpr char notices_start[] = "This game is made with Pipit";

std::string notices() {
    const Installation& pipit = installation();
    if (!fs::is_regular_file(pipit.apache_licence))
        fail("a game must carry the Apache License 2.0; configure Pipit with -DPIPIT_APACHE_LICENCE=FILE");
    return fmt::format(
        "{} {}.\n\n{}\n"
        "It contains Highway, copyright Google LLC, and outlines from the Roboto font, copyright Google Inc.\n"
        "Both are under the Apache License 2.0, which follows. It also contains code from Sean Barrett's stb\n"
        "libraries, which are in the public domain.\n{}",
        notices_start, pipit.version, read_text(pipit.licence), read_text(pipit.apache_licence));
}

void run_step(const Command& command, const char* what) {
    const Outcome outcome = run_captured(command);
    if (outcome.status != 0) fail("cannot {}:\n{}", what, outcome.output);
}

/// Players' saves would be kept under the game's name, and lost when it changes or shared with a namesake's.
void check_id(const Project& project, const CompiledGame& code) {
    if (!project.settings.id.empty()) return;
    for (const CompiledSource& source : code.sources) {
        for (const std::string& symbol : source.imports) {
            if (symbol.find("5pipit5Saves5write") == symbol.npos) continue;
            fail("{}: the game saves, in {}, so it needs an id to be packaged. Add this under its name: id = \"{}\"",
                 project.path("game.toml").string(), source.source.string(), unique_id(project.settings.name));
        }
    }
}

void check_replaceable(const fs::path& program) {
    if (fs::is_regular_file(program) && !fs::is_empty(program) && !text_of(read_file(program)).starts_with("\177ELF"))
        fail("{}: this file is not an executable, so it is not replaced; name another", program.string());
}

/// Authors add their own notices to this file, so it is replaced only if it is as some release of Pipit wrote it.
void write_notices(const fs::path& path) {
    const std::string ours = notices();
    const std::string there = fs::is_regular_file(path) ? read_text(path) : "";
    if (there.find(ours) != there.npos) return;
    if (!there.empty() &&
        !(there.starts_with(notices_start) && there.ends_with(read_text(installation().apache_licence))))
        fail(
            "{}: this file has text of its own, so it is not replaced; move it away, build, and add that text to the "
            "end of the new one",
            path.string());
    write_file(path, bytes_of(ours));
}

class Packager {
public:
    explicit Packager(const Project& project) : game_(build_game(project)) { check_id(project, game_.code); }

    /// Links the window platform and the pack, with the game and the engine or else with the loader of modules.
    void write_executable(const fs::path& path, bool shared) const {
        const Installation& pipit = installation();
        const fs::path& folder = scratch_.path();
        fs::copy_file(game_.pack, folder / "pipit_pack");
        write_file(folder / "pipit_notices", bytes_of(notices()));
        std::string source = package_source;
        if (!shared && !has_vorbis(game_.pack)) source += no_features_source;
        write_file(folder / "package.cpp", bytes_of(source));

        Command command = pipit.link_program;
        const auto add = [&command](const Command& more) { command.insert(command.end(), more.begin(), more.end()); };
        add({"-I", folder, "-Xassembler", "-I" + folder.string(),
             fmt::format("-DPACK_SIZE={}", fs::file_size(folder / "pipit_pack")),
             fmt::format("-DCODE_ID={}ull", game_.code.code_id), folder / "package.cpp", "-o", folder / "program"});
        if (!shared) add(game_.code.objects);
        add({"-Wl,--start-group", shared ? pipit.shared_host : pipit.linked_host});
        add(pipit.program_libraries);
        run_step(command, "link the game");
        write_stripped(folder / "program", path);
    }

    void write_libraries(const fs::path& folder) const {
        write_stripped(game_.code.library, folder / "libpipit_game.so");
        for (const std::string& module : installation().modules)
            write_stripped(module, folder / fs::path(module).filename());
    }

private:
    void write_stripped(const fs::path& from, const fs::path& to) const {
        const fs::path stripped = scratch_.path() / "stripped";
        run_step({installation().strip, "--strip-unneeded", "-o", stripped, from}, "strip the game");
        write_file(to, read_file(stripped));
        fs::permissions(to, fs::status(stripped).permissions());
        fs::remove(stripped);
    }

    BuiltGame game_;
    TemporaryFolder scratch_;
};

} // namespace

int package_game(const BuildOptions& options) {
    const Project project = load_project(options.folder);
    const fs::path out = options.out;
    if (!options.shared && (fs::is_directory(out) || !out.has_filename()))
        fail("{}: it is a folder; name the executable, or add --shared to fill a folder", options.out);
    if (options.shared && fs::exists(out) && !fs::is_directory(out))
        fail("{}: it is a file; with --shared, name a folder", options.out);
    const fs::path program = options.shared ? out / "bin" / fs::canonical(project.folder).filename() : out;
    check_replaceable(program);

    const Packager packager(project);
    if (options.shared) {
        fs::create_directories(out / "lib");
        write_notices(out / "NOTICES.txt");
        packager.write_libraries(out / "lib");
    }
    if (program.has_parent_path()) fs::create_directories(program.parent_path());
    packager.write_executable(program, options.shared);
    fmt::print("{}\n", program.string());
    return 0;
}

} // namespace pipit::tools
