#include "compile/compiler.hpp"

#include <algorithm>

#include "compile/cmake_game.hpp"
#include "project/workspace.hpp"
#include "reports/report_flags.hpp"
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

/// Runs a compiler or linker, and passes on what it says.
Outcome run_shown(Command command) {
    if (errors_go_to_terminal()) command.emplace_back("-fdiagnostics-color=always");
    Outcome outcome = run_compiler(command);
    fmt::print(stderr, "{}", outcome.output);
    return outcome;
}

Names imports_of(const Sdk& sdk, const fs::path& object) {
    const Outcome listing = run_captured(sdk.nm + Command{"-u", "-P", object});
    if (listing.status != 0) fail("{}: cannot list its symbols: {}", object.string(), listing.output);
    Names symbols;
    for (const std::string& line : split(listing.output, "\n")) symbols.push_back(line.substr(0, line.find(' ')));
    return symbols;
}

/// Adds the headers in angle brackets that come before the first line of code, here or in a quoted header. Reading one
/// of them first, precompiled, cannot change what the code means. False if there is such a line.
bool add_leading_headers(const fs::path& file, Names& headers, int depth = 0) {
    constexpr int deepest = 4;
    if (depth > deepest || !fs::is_regular_file(file)) return false;
    const Bytes bytes = read_file(file);
    std::string_view text = text_of(bytes);
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    for (const std::string& line : split(text, "\r\n")) {
        if (line.starts_with("#include <")) {
            headers.push_back(line.substr(10, line.find('>') - 10));
        } else if (line.starts_with("#include \"") && line.ends_with('"')) {
            if (!add_leading_headers(file.parent_path() / split(line, "\"").back(), headers, depth + 1)) return false;
        } else if (!line.starts_with("//") && line != "#pragma once") {
            return false;
        }
    }
    return true;
}

/// A header of the kit that is worth precompiling: it is three quarters of a small game's compile time.
struct Precompiled {
    std::string name;
    std::mutex mutex;
    fs::path file; ///< Once it is up to date.
};

/// A header's lock is touched at each use.
void remove_unused_headers(const fs::path& folder) {
    const auto month_ago = fs::file_time_type::clock::now() - std::chrono::days(30);
    std::error_code gone; // Another run may be doing the same.
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() != ".lock" || entry.last_write_time(gone) > month_ago) continue;
        const std::string header = fs::path(entry.path()).replace_extension();
        for (const char* suffix : {"", ".d", ".receipt", ".lock"}) fs::remove(header + suffix, gone);
    }
}

class Builder {
public:
    Builder(const Project& project, const Sdk& sdk)
        : project_(project), sdk_(sdk), space_(project, "code-" + sdk.preset), hashes_(hashes_file_) {}

    CompiledGame run(bool as_library) {
        CompiledGame game{space_.folder() / "game.so", code_id_of(project_)};
        std::vector<fs::path> keep = {hashes_file_, space_.folder() / "cmake"};
        if (has_cmake_build(project_)) {
            compile_with_cmake(game);
        } else {
            compile_sources(game);
        }
        keep_own_inputs(game.inputs);
        game.code_id = with_other_inputs(game.code_id, game.inputs);
        if (!as_library || link(game.objects, game.library)) {
            for (const std::string& output : game.objects + Names{game.library})
                keep.insert(keep.end(), {output, receipt_of(output)});
            space_.prune(std::move(keep));
        }
        hashes_.save();
        return game;
    }

private:
    void compile_sources(CompiledGame& game) {
        Names sources = project_.code_files();
        std::erase_if(sources, [](const std::string& file) { return !is_cpp_source(file); });
        if (sources.empty())
            fail("{}: there is no .cpp file here; a game's code goes in this folder", project_.path("src").string());
        for (const std::string& file : sources) {
            game.objects.push_back(space_.folder() / fmt::format("{:016x}.o", hash_of(file)));
            game.sources.push_back({project_.path("src") / file});
        }
        std::vector<Receipt> receipts(sources.size());
        parallel_for(sources.size(), [&](size_t i) { receipts[i] = compile_source(sources[i], game.objects[i]); });
        for (size_t i = 0; i < sources.size(); ++i) {
            game.sources[i].imports = std::move(receipts[i].imports);
            game.inputs.insert(receipts[i].inputs.begin(), receipts[i].inputs.end());
        }
    }

    void compile_with_cmake(CompiledGame& game) const {
        game.objects = build_with_cmake(project_, sdk_, space_.folder() / "cmake");
        game.inputs = inputs_of_cmake_build(space_.folder() / "cmake");
        for (const std::string& object : game.objects) {
            // CMake calls it CMakeFiles/TARGET.dir/SOURCE.o.
            const size_t at = object.rfind(".dir/");
            if (at == object.npos) continue;
            game.sources.push_back(
                {project_.path(object.substr(at + 5)).replace_extension(), imports_of(sdk_, object)});
        }
    }

    /// The toolchain's files, Pipit's and those that the build makes differ from one target to another.
    void keep_own_inputs(std::set<fs::path>& inputs) const {
        const auto is_in = [](const fs::path& file, std::span<const fs::path> folders) {
            return std::ranges::any_of(folders, [&file](const fs::path& folder) {
                return std::ranges::mismatch(folder, file).in1 == folder.end();
            });
        };
        const fs::path pipit = fs::weakly_canonical(installation().source);
        const fs::path ours[] = {fs::canonical(space_.folder()),
                                 pipit / "include",
                                 pipit / "src",
                                 pipit / "cmake",
                                 fs::weakly_canonical(sdk_.folder / "cmake"),
                                 fs::weakly_canonical(headers_folder_)};
        const fs::path game[] = {source_folder_.parent_path()};
        const fs::path toolchain[] = {"/usr", fs::weakly_canonical(sdk_.compile.front()).parent_path().parent_path()};
        std::erase_if(inputs, [&](const fs::path& input) {
            const fs::path file = fs::weakly_canonical(input);
            return is_in(file, ours) || (is_in(file, toolchain) && !is_in(file, game));
        });
    }

    /// Adds to `code_id_of` the inputs that it does not cover. Only their contents count, since their paths may vary.
    uint64_t with_other_inputs(uint64_t id, const std::set<fs::path>& inputs) {
        std::set<fs::path> covered;
        for (const std::string& file : project_.code_files())
            covered.insert(fs::weakly_canonical(source_folder_ / file));
        std::set<uint64_t> contents;
        for (const fs::path& input : inputs) {
            if (!covered.contains(fs::weakly_canonical(input))) contents.insert(hashes_.of(input));
        }
        for (const uint64_t content : contents) id = hash_of(id, content);
        return id;
    }

    static fs::path receipt_of(const fs::path& output) { return output.string() + ".receipt"; }

    uint64_t hash_step(const Command& command, const Names& inputs, const fs::path& output) {
        // Clang refuses a header that another release of it precompiled.
        uint64_t hash = hash_of(command, hashes_.of(command.front()), hashes_.of(output));
        for (const std::string& input : inputs) hash = scramble(hash) ^ hashes_.of(input);
        return hash;
    }

    [[nodiscard]] Command compiler() const {
        // -Oz calls a function to add two vectors, which is too slow for the desk's tests, and an older GCC lacks it.
        const bool for_download = sdk_.folder != installation().sdk.folder;
        return sdk_.compile + (project_.small_code ? Command{for_download ? "-Oz" : "-Os"} : Command{});
    }

    Receipt compile_source(const std::string& file, const fs::path& object) {
        const fs::path source = source_folder_ / file;
        // `Archive` notes its callers' files, and a game's players should not be told its author's folders.
        const std::string no_paths = "-fmacro-prefix-map=" + (source_folder_.parent_path() / "").string() + "=";
        const Command arguments =
            Command{no_paths, "-iquote", source_folder_} + precompile_for(source) + Command{"-c", "-x", "c++", source};
        return translate(arguments, project_.path("src") / file, object);
    }

    /// The flags with which `source` reads a precompiled header, if it can use one.
    Command precompile_for(const fs::path& source) {
        Names leading;
        if (!sdk_.precompile.empty()) add_leading_headers(source, leading);
        for (Precompiled& header : precompiled_) {
            const std::string included = "pipit/" + header.name;
            if (std::ranges::find(leading, included) == leading.end()) continue;
            Command arguments = sdk_.precompile; // It ends with the path of pipit.hpp.
            arguments.back() = fs::path(arguments.back()).replace_filename(header.name);
            const std::lock_guard lock(header.mutex);
            if (header.file.empty()) {
                const fs::path file = headers_folder_ / fmt::format("{:016x}.pch", hash_of(compiler(), arguments));
                const fs::path last_use = file.string() + ".lock";
                const FileLock other_games(last_use);
                fs::last_write_time(last_use, fs::file_time_type::clock::now());
                if (!fs::exists(file)) remove_unused_headers(headers_folder_);
                translate(arguments, "<" + included + ">", file);
                header.file = file;
            }
            return {"-include-pch", header.file};
        }
        return {};
    }

    /// Runs the compiler with `arguments`, unless `output` is up to date. Messages call its input `shown`.
    Receipt translate(const Command& arguments, const std::string& shown, const fs::path& output) {
        const std::string rule = output.string() + ".d";
        const Command command = compiler() + arguments + Command{"-MD", "-MT", "output", "-MF", rule, "-o", output};
        auto receipt = read_saved<Receipt>(receipt_of(output));
        if (receipt.hash == hash_step(command, receipt.inputs, output)) return receipt;

        fmt::print(stderr, "Compiling {}\n", shown);
        const auto started = std::chrono::system_clock::now();
        if (const Outcome outcome = run_shown(command); outcome.status != 0)
            throw BuildFailure(shown + ": it does not compile; see the messages above", outcome.output);

        receipt = {.inputs = parse_dependencies(text_of(read_file(rule)))};
        if (output.extension() == ".o") receipt.imports = imports_of(sdk_, output);
        receipt.hash = hash_step(command, receipt.inputs, output);
        // The compiler may have missed an edit that was saved while it ran.
        const bool unchanged = std::all_of(receipt.inputs.begin(), receipt.inputs.end(), [&](const std::string& input) {
            const std::optional<FileStamp> stamp = stamp_of(input);
            return stamp && stamp->changed < started;
        });
        write_file(receipt_of(output), archived(unchanged ? receipt : Receipt{}));
        return receipt;
    }

    /// False if the library was up to date.
    bool link(const Names& objects, const fs::path& library) {
        // Another run may be loading the library, so the new one replaces it in one step.
        const fs::path partial = library.string() + ".new";
        Names inputs = objects + sdk_.libraries;
        const Command command = sdk_.link + inputs + sdk_.module + Command{"-o", partial};
        std::erase_if(inputs, [](const std::string& word) { return !fs::is_regular_file(word); });
        if (read_saved<Receipt>(receipt_of(library)).hash == hash_step(command, inputs, library)) return false;

        if (const Outcome outcome = run_shown(command); outcome.status != 0) {
            const std::string hint = outcome.output.find("pipit_game_create") != std::string::npos
                                         ? "Exactly one of its sources must hold PIPIT_GAME(YourClass)"
                                         : "Only .cpp, .cc and .cxx files in this folder are compiled";
            throw BuildFailure(
                project_.path("src").string() + ": the game does not link; see the messages above. " + hint,
                outcome.output);
        }
        fs::rename(partial, library);
        write_file(receipt_of(library), archived(Receipt{.hash = hash_step(command, inputs, library)}));
        return true;
    }

    const Project& project_;
    const Sdk& sdk_;
    Workspace space_;
    fs::path source_folder_ = fs::canonical(project_.folder) / "src";
    fs::path hashes_file_ = space_.folder() / "hashes";
    FileHashes hashes_;
    fs::path headers_folder_ = shared_work_folder(project_, "headers");
    Precompiled precompiled_[3] = {{"world.hpp"}, {"3d.hpp"}, {"pipit.hpp"}}; ///< The others hold the last.
};

} // namespace

uint64_t code_id_of(const Project& project) {
    uint64_t id = hash_of(installation().version);
    for (const std::string& file : project.code_files())
        id = hash_of(id, file, hash_bytes(read_file(project.path("src") / file)));
    return id;
}

CompiledGame compile(const Project& project, const Sdk& sdk, bool as_library) {
    return Builder(project, compile_for_reports(sdk, project)).run(as_library);
}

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
