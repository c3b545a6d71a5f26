#include <algorithm>
#include <cctype>
#include <cstring>
#include <mutex>

#include "commands/commands.hpp"
#include "compile/determinism.hpp"
#include "support/failure.hpp"
#include "support/text.hpp"
#include "torture/generator.hpp"
#include "torture/shrinker.hpp"
#include "torture/soak.hpp"
#include "torture/trial.hpp"

namespace pipit::tools {
namespace {

using namespace torture;

/// `word` as a shell must be given it.
std::string shell_word(const std::string& word) {
    const auto plain = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) || std::strchr("/._-+", c); };
    std::string path = word.starts_with('-') ? "./" + word : word;
    if (std::ranges::all_of(path, plain)) return path;
    std::string quoted = "'";
    for (const char c : path) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + "'";
}

/// A line that keeps changing on a terminal, and that a log gets only now and then.
class StatusLine {
public:
    StatusLine() = default;
    StatusLine(const StatusLine&) = delete;
    ~StatusLine() {
        if (terminal_) std::fputs("\r\033[K", stderr);
    }

    void show(const std::string& line) {
        const std::lock_guard lock(mutex_);
        if (terminal_) return fmt::print(stderr, "\r{}\033[K", line);
        const auto now = std::chrono::steady_clock::now();
        if (now - last_ < std::chrono::seconds(5)) return;
        last_ = now;
        fmt::print(stderr, "{}\n", line);
    }

private:
    bool terminal_ = errors_go_to_terminal();
    std::mutex mutex_;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

class Torturer {
public:
    Torturer(const Project& project, const TortureOptions& options)
        : project_(project), options_(options), trials_(project) {}

    int replay(Script script) {
        std::optional<Fault> fault = trials_.play(script, full_);
        while (!fault && script.devices.size() > 1) {
            script.devices.erase(script.devices.begin());
            fault = trials_.play(script, full_);
        }
        if (fault) report(*fault);
        fmt::print("{}: {}\n", options_.replay, fault ? "FAIL: " + fault->summary : "no fault");
        return fault ? 1 : 0;
    }

    int search() {
        const auto [number, shards] = options_.shard;
        const size_t count = (uint64_t{options_.runs} + shards - number) / shards;
        const auto run_at = [&shard = options_.shard](size_t index) { return index * shard.count + shard.number - 1; };
        const Generator generator(project_.settings, options_.seed, options_.renderer == "gles");
        std::optional<Failing> failing;
        {
            StatusLine progress;
            std::atomic<size_t> done = 0;
            failing = first_failing(count, [&](size_t index) {
                const Scenario scenario = generator.scenario(run_at(index));
                Scrutiny scrutiny = full_;
                scrutiny.checks.symbols = false;
                scrutiny.twice = run_at(index) % 5 == 0; // The verifier finds most such faults, at less cost.
                std::optional<Fault> fault = trials_.play(scenario, scrutiny);
                progress.show(fmt::format("{} of {} runs", ++done, count));
                return fault;
            });
        }
        if (!failing) {
            if (trials_.stateless)
                fmt::print(stderr, "warning: the game has no `state` function, so its state was not checked\n");
            print_no_fault(fmt::format("{} {}", count, count == 1 ? "run" : "runs"), trials_.ticks,
                           trials_.paused_ticks);
            return 0;
        }
        const Scenario scenario = generator.scenario(run_at(failing->index));
        fmt::print("Run {} failed, on {}.\n", run_at(failing->index) + 1, scenario.device);
        std::fflush(stdout);
        hand_over(scenario, failing->fault);
        return 1;
    }

private:
    [[nodiscard]] Scenario shrunk(const Scenario& scenario, const Fault& fault, uint32_t patience_ms) {
        Scrutiny quick{full_.checks, fault.kind == Fault::Kind::difference};
        quick.checks.symbols = false;
        quick.checks.leaks = fault.kind == Fault::Kind::leak;
        quick.checks.patience_ms = patience_ms;
        StatusLine progress;
        return shrink(
            scenario, fault, [&](const Scenario& candidate) { return trials_.play(candidate, quick); },
            [&](const Scenario& best) {
                progress.show(fmt::format("Shrinking: {} moves in {} ticks", best.moves.size(), best.end));
            });
    }

    /// Saves the smallest scenario that fails just as its replay will play it.
    void hand_over(const Scenario& original, const Fault& first) {
        Scenario scenario;
        std::optional<Fault> fault;
        const auto confirm = [&](const Scenario& candidate) {
            fault = trials_.play(scenario = candidate, full_);
            return fault && fault->kind == first.kind;
        };
        // Waiting out each hang takes long, but with less patience a slow frame may be taken for one.
        const uint32_t patience = full_.checks.patience_ms;
        const bool hurried = first.kind == Fault::Kind::hang && confirm(shrunk(original, first, patience / 10));
        if (!hurried && !confirm(shrunk(original, first, patience))) confirm(original);
        report(fault.value_or(first));
        if (!fault) fmt::print("It did not happen again, so it depends on more than the game's input.\n");

        const std::string script = scenario.script();
        const fs::path folder = project_.work_folder() / "torture";
        fs::create_directories(folder);
        const fs::path file = folder / fmt::format("{:06x}.script", hash_of(script) % 0x1000000);
        write_file(file, bytes_of(fmt::format("# {}\n{}", fault.value_or(first).summary, script)));

        constexpr size_t most_shown = 30;
        const Names lines = split(script, "\n");
        fmt::print("\nThis scenario of {} {} shows it:\n\n", lines.size(), lines.size() == 1 ? "line" : "lines");
        for (size_t i = 0; i < std::min(lines.size(), most_shown); ++i) fmt::print("    {}\n", lines[i]);
        if (lines.size() > most_shown) fmt::print("    ...\n");
        fmt::print("\nIt is saved, and this replays it:\n\n    pipit torture {} --replay {}{}\n",
                   shell_word(options_.folder), shell_word(file),
                   options_.patience == TortureOptions::usual_patience
                       ? ""
                       : fmt::format(" --patience {}", options_.patience));
    }

    void report(const Fault& fault) const {
        fmt::print("\n{}", fault.report);
        if (fault.kind != Fault::Kind::difference && fault.summary.find("rand()") == std::string::npos) return;
        for (const std::string& call : find_varying_calls(trials_.game().code.sources)) fmt::print("{}\n", call);
    }

    const Project& project_;
    const TortureOptions& options_;
    Trials trials_;
    const Scrutiny full_{{.patience_ms = 1000 * options_.patience}};
};

} // namespace

int torture_game(const TortureOptions& options) {
    const Project project = load_project(options.folder);
    if (options.soak > 0) {
        if (!options.replay.empty()) fail("--soak makes up its own input, so leave out --replay");
        const Generator generator(project.settings, options.seed, options.renderer == "gles");
        return soak(project, generator, options.soak, {.patience_ms = 1000 * options.patience}) ? 0 : 1;
    }
    if (!options.replay.empty()) {
        Script script = load_script(project, options.replay);
        return Torturer(project, options).replay(std::move(script));
    }
    if (options.runs == 0) fail("--runs 0 would try nothing; give at least 1");
    return Torturer(project, options).search();
}

} // namespace pipit::tools
