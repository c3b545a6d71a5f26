#include "compile/compiler.hpp"

#include <algorithm>

#include "project/workspace.hpp"
#include "support/failure.hpp"
#include "support/file_hashes.hpp"
#include "support/installation.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

/// Written after a command succeeds, to say what its output was made from.
struct Receipt {
    Names inputs;
    uint64_t hash = 0;
    Names imports; ///< Of an object file.

    void state(Archive& archive) { archive(inputs, hash, imports); }
};

Command operator+(Command command, const Command& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

/// Runs a compiler or linker, and passes on what it says.
bool succeeds(Command command) {
    if (errors_go_to_terminal()) command.emplace_back("-fdiagnostics-color=always");
    const Outcome outcome = run_captured(command);
    fmt::print(stderr, "{}", outcome.output);
    return outcome.status == 0;
}

Names imports_of(const fs::path& object) {
    const Outcome listing = run_captured({installation().nm, "-u", "-P", object});
    if (listing.status != 0) fail("{}: cannot list its symbols: {}", object.string(), listing.output);
    Names symbols;
    for (const std::string& line : split(listing.output, "\n")) symbols.push_back(line.substr(0, line.find(' ')));
    return symbols;
}

class Builder {
public:
    explicit Builder(const Project& project) : project_(project), space_(project, "code"), hashes_(hashes_file_) {}

    CompiledGame run() {
        CompiledGame game{space_.folder() / "game.so", hash_of(installation().version)};
        Names sources;
        Names objects;
        for (const std::string& file : project_.code_files()) {
            game.code_id = hash_of(game.code_id, file, hashes_.of(source_folder_ / file));
            if (!is_cpp_source(file)) continue;
            sources.push_back(file);
            objects.push_back(space_.folder() / fmt::format("{:016x}.o", hash_of(file)));
            game.sources.push_back({project_.path("src") / file});
        }
        if (sources.empty())
            fail("{}: there is no .cpp file here; a game's code goes in this folder", project_.path("src").string());

        parallel_for(sources.size(), [&](size_t i) { game.sources[i].imports = compile_one(sources[i], objects[i]); });
        if (link(objects, game.library)) {
            std::vector<fs::path> keep = {hashes_file_};
            for (const std::string& output : objects + Names{game.library})
                keep.insert(keep.end(), {output, receipt_of(output)});
            space_.prune(std::move(keep));
        }
        hashes_.save();
        return game;
    }

private:
    static fs::path receipt_of(const fs::path& output) { return output.string() + ".receipt"; }

    uint64_t hash_step(const Command& command, const Names& inputs, const fs::path& output) {
        uint64_t hash = hash_of(command, hashes_.of(output));
        for (const std::string& input : inputs) hash = scramble(hash) ^ hashes_.of(input);
        return hash;
    }

    /// Returns the object's imports.
    Names compile_one(const std::string& file, const std::string& object) {
        const std::string rule = object + ".d";
        const Command command = installation().compile + Command{"-iquote", source_folder_} +
                                Command{"-MD", "-MT", "object", "-MF", rule} +
                                Command{"-c", source_folder_ / file, "-o", object};
        auto receipt = read_saved<Receipt>(receipt_of(object));
        if (receipt.hash == hash_step(command, receipt.inputs, object)) return receipt.imports;

        const std::string shown = (project_.path("src") / file).string();
        fmt::print(stderr, "Compiling {}\n", shown);
        const auto started = std::chrono::system_clock::now();
        if (!succeeds(command)) fail("{}: it does not compile; see the messages above", shown);

        receipt = {.inputs = parse_dependencies(text_of(read_file(rule))), .imports = imports_of(object)};
        receipt.hash = hash_step(command, receipt.inputs, object);
        // The compiler may have missed an edit that was saved while it ran.
        const bool unchanged = std::all_of(receipt.inputs.begin(), receipt.inputs.end(), [&](const std::string& input) {
            const std::optional<FileStamp> stamp = stamp_of(input);
            return stamp && stamp->changed < started;
        });
        write_file(receipt_of(object), archived(unchanged ? receipt : Receipt{}));
        return receipt.imports;
    }

    /// False if the library was up to date.
    bool link(const Names& objects, const fs::path& library) {
        // Another run may be loading the library, so the new one replaces it in one step.
        const fs::path partial = library.string() + ".new";
        const Names inputs = objects + installation().libraries;
        const Command command = installation().link + inputs + Command{"-o", partial};
        if (read_saved<Receipt>(receipt_of(library)).hash == hash_step(command, inputs, library)) return false;

        if (!succeeds(command))
            fail(
                "{}: the game does not link; see the messages above. One of its sources must hold "
                "PIPIT_GAME(YourClass)",
                project_.path("src").string());
        fs::rename(partial, library);
        write_file(receipt_of(library), archived(Receipt{.hash = hash_step(command, inputs, library)}));
        return true;
    }

    const Project& project_;
    Workspace space_;
    fs::path source_folder_ = fs::canonical(project_.folder) / "src";
    fs::path hashes_file_ = space_.folder() / "hashes";
    FileHashes hashes_;
};

} // namespace

CompiledGame compile(const Project& project) { return Builder(project).run(); }

std::vector<std::string> parse_dependencies(std::string_view rule) {
    Names files(1);
    for (size_t i = rule.find(':') + 1; i < rule.size(); ++i) {
        const std::string_view pair = rule.substr(i, 2);
        if (pair == "\\ " || pair == "\\#" || pair == "$$") {
            files.back() += rule[++i];
        } else if (rule[i] != ' ' && rule[i] != '\n' && pair != "\\\n") {
            files.back() += rule[i];
        } else if (!files.back().empty()) {
            files.emplace_back();
        }
    }
    if (files.back().empty()) files.pop_back();
    return files;
}

} // namespace pipit::tools
