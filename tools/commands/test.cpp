#include "commands/commands.hpp"
#include "commands/golden.hpp"
#include "commands/launch.hpp"
#include "compile/determinism.hpp"
#include "project/script.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace pipit::tools {
namespace {

using platform::StepKind;

struct Verdict {
    std::string title;
    bool passed = true;
    Names notes;

    void reject(std::string why) {
        passed = false;
        notes.push_back(std::move(why));
    }
};

/// One script on one device.
struct Case {
    fs::path file;
    Script script;
    std::optional<platform::Device> device;
    Verdict verdict;
};

/// A script that cannot be read gives one case, which has already failed.
std::vector<Case> find_cases(const Project& project) {
    std::vector<Case> cases;
    for (const std::string& name : list_files(project.path("tests"))) {
        if (suffix_of(name) != ".script") continue;
        Case base{.file = project.path("tests") / name, .verdict = {name}};
        try {
            base.script = load_script(base.file, project.settings.tick_rate);
        } catch (const Failure& failure) {
            base.verdict.reject(failure.what());
        }
        if (base.script.devices.empty()) cases.push_back(base);
        for (const platform::Device& device : base.script.devices)
            cases.push_back({base.file, base.script, device, {name + " on " + device.name}});
    }
    if (cases.empty()) fail("{}: there is no .script file here, so nothing to test", project.path("tests").string());
    return cases;
}

class Tester {
public:
    Tester(const Project& project, const BuiltGame& game, bool update)
        : project_(project), game_(game), update_(update), failures_(project.work_folder() / "failures") {}

    void play(Case& test, uint32_t threads) const {
        const TemporaryFolder pictures;
        platform::RunPlan plan = game_.plan();
        plan.device = test.device;
        plan.seed = test.script.seed.value_or(0);
        plan.threads = threads;
        plan.verify = true;
        plan.patience = 20;
        plan.script = test.script.steps;
        plan.save_file = test.script.save_file;
        if (test.script.end > 0 || !plan.script.empty())
            plan.script.push_back({.tick = test.script.end, .kind = StepKind::quit});
        Names picture_files;
        for (platform::Step& step : plan.script) {
            if (step.kind != StepKind::picture) continue;
            picture_files.push_back(fmt::format("{}.{}{}.png", test.file.stem().string(), step.path,
                                                test.device ? '.' + test.device->name : ""));
            step.path = pictures.path() / picture_files.back();
        }

        Verdict& verdict = test.verdict;
        const Outcome outcome = launch(installation().headless_host, plan, run_captured);
        if (!outcome.signal.empty()) {
            verdict.reject("the game was ended by a signal: " + outcome.signal);
        } else if (outcome.status != 0) {
            verdict.reject(fmt::format("the game ended with status {}", outcome.status));
        } else if (outcome.output.find(" frame=") == std::string::npos) {
            verdict.reject("the game ended the process itself; call ctx.quit() instead of exit()");
        } else {
            for (const std::string& name : picture_files)
                check_picture(pictures.path() / name, test.file.parent_path() / name, verdict);
        }
        // What a run logs helps to explain its failure, and is noise otherwise.
        const Names logged = split(outcome.output, "\n");
        if (!verdict.passed) verdict.notes.insert(verdict.notes.begin(), logged.begin(), logged.end());
    }

private:
    void check_picture(const fs::path& taken, const fs::path& golden, Verdict& verdict) const {
        if (!fs::exists(taken))
            return verdict.reject(golden.string() + ": the run ended before this picture was taken");
        const Bitmap actual = load_image(taken);
        std::optional<Difference> difference;
        std::string problem = golden.string() + ": there is no such golden picture";
        try {
            if (fs::exists(golden)) {
                difference = compare_pictures(load_image(golden), actual);
                if (!difference) return;
                problem = fmt::format("{}: {}", golden.string(), difference->summary);
            }
        } catch (const Failure& damage) {
            problem = damage.what();
        }
        if (update_) {
            write_file(golden, encode_small_png(actual));
            return verdict.notes.push_back("wrote " + golden.string());
        }
        verdict.reject(problem + ". If the new picture is right, run `pipit test --update`");
        verdict.notes.push_back("new picture: " + save_evidence(golden, ".new.png", actual));
        if (difference)
            verdict.notes.push_back("difference image: " + save_evidence(golden, ".diff.png", difference->image));
    }

    [[nodiscard]] std::string save_evidence(const fs::path& golden, const char* suffix, const Bitmap& image) const {
        const fs::path file = failures_ / golden.lexically_relative(project_.path("tests")).replace_extension(suffix);
        fs::create_directories(file.parent_path());
        write_file(file, encode_small_png(image));
        return file;
    }

    const Project& project_;
    const BuiltGame& game_;
    bool update_;
    fs::path failures_;
};

} // namespace

int test_game(const std::string& folder, bool update) {
    const Project project = load_project(folder);
    std::vector<Case> cases = find_cases(project);
    const BuiltGame game = build_game(project);
    const Tester tester(project, game, update);
    parallel_for(cases.size(), [&](size_t i) {
        if (cases[i].verdict.passed) tester.play(cases[i], cases.size() > 1 ? 1 : 0);
    });

    size_t passed = 0;
    size_t failed = 0;
    const auto report = [&](const Verdict& verdict) {
        fmt::print("{} {}\n", verdict.passed ? "pass" : "FAIL", verdict.title);
        for (const std::string& note : verdict.notes) fmt::print("     {}\n", note);
        ++(verdict.passed ? passed : failed);
    };
    for (const Case& test : cases) report(test.verdict);
    if (Names calls = find_varying_calls(game.code.sources); !calls.empty())
        report({"determinism", false, std::move(calls)});
    fmt::print("{} passed, {} failed\n", passed, failed);
    return failed == 0 ? 0 : 1;
}

} // namespace pipit::tools
