#include "commands/commands.hpp"
#include "commands/launch.hpp"
#include "engine/replay/format.hpp"
#include "package/target.hpp"
#include "project/device.hpp"
#include "project/player_folder.hpp"
#include "project/script.hpp"
#include "reload/rebuilder.hpp"
#include "reports/crash_replay.hpp"
#include "reports/examine.hpp"
#include "support/failure.hpp"
#include "support/installation.hpp"

namespace pipit::tools {
namespace {

/// A long game should not end with the news that its recording has nowhere to go.
void check_output(const fs::path& file) {
    if (file.has_parent_path() && !fs::is_directory(file.parent_path()))
        fail("{}: its folder does not exist; make that first", file.string());
    if (fs::is_directory(file)) fail("{}: it is a folder; name a file", file.string());
}

/// A recording has no set suffix, so a slip such as `--record game.toml` would destroy a file.
void check_recording_output(const fs::path& file) {
    check_output(file);
    if (!fs::is_regular_file(file) || fs::is_empty(file)) return;
    constexpr engine::recording::Signature signature;
    if (!text_of(read_file(file)).starts_with({signature.magic, sizeof signature.magic}))
        fail("{}: this file is not a recording, so it is not replaced; name another", file.string());
}

fs::path place_picture(const Project& project, const fs::path& script, const std::string& name) {
    const fs::path folder = project.work_folder() / "pictures";
    fs::create_directories(folder);
    fs::path file = folder / fmt::format("{}.{}.png", script.stem().string(), name);
    fmt::print(stderr, "Picture '{}' goes to {}\n", name, file.string());
    return file;
}

/// A package has no simulator in it.
bool needs_simulator(const RunOptions& options) {
    return options.headless || !options.device.empty() || !options.script.empty() || !options.record.empty() ||
           !options.replay.empty() || !options.player_folder.empty() || options.players;
}

/// Puts `--players` and the options of their link into `script`.
void seat_players(const RunOptions& options, Script& script) {
    if (options.players) {
        if (*options.players < 2) fail("--players takes 2 to {}; leave it out to play alone", abi::max_players);
        if (*options.players < script.players.size())
            fail("{}: it needs {} players; leave out --players", options.script, script.players.size());
        script.players.resize(*options.players);
    }
    if (options.network && !script.players.empty())
        fail("several players on one desk meet on a simulated network; leave out --network");
    if (!options.delay && !options.jitter && !options.loss) return;
    if (script.players.empty()) fail("--delay, --jitter and --loss are of the link between players; add --players 2");
    script.steps.insert(script.steps.begin(), link_step(options.delay.value_or(0), options.jitter.value_or(0),
                                                        static_cast<float>(options.loss.value_or(0))));
}

int play(const Project& project, const Target* foreign, const CrashReplay* crash, bool headless,
         platform::RunPlan plan) {
    if (foreign) return foreign->simulate(*foreign, project, std::move(plan));
    // New code would be another build, which the other players refuse, so they have no hot reload.
    if (!headless && project.cooked_pack.empty() && plan.players.empty()) return play_live(project, std::move(plan));
    if (!crash || !crash->fill_with_kept_library(plan)) {
        const BuiltGame game = build_game(project);
        keep_desk_build(project, game);
        game.fill(plan);
    }
    return play_attached({headless ? installation().headless_host : installation().window_host}, plan);
}

} // namespace

int run_game(RunOptions options) {
    const bool examining = wants_examining(options);
    std::optional<CrashReplay> crash;
    if (is_report_file(options.replay) || suffix_of(options.replay) == ".report") crash.emplace(options);
    Project project = crash ? crash->project() : load_project(options.folder);
    project.on_desk = true;
    const Target* foreign = options.target == "linux" ? nullptr : &find_target(options.target);
    check_recording_output(options.record);
    if (options.verify && options.record.empty()) fail("--verify adds to a recording; add --record FILE");
    check_output(options.screenshot);
    if (!options.screenshot.empty() && suffix_of(options.screenshot) != ".png")
        fail("{}: a screenshot is a PNG; end its name with .png", options.screenshot);
    check_output(options.audio);
    if (!options.audio.empty() && suffix_of(options.audio) != ".wav")
        fail("{}: sound is saved as a WAV file; end its name with .wav", options.audio);
    if (!options.audio.empty() && !options.headless) fail("--audio saves the sound of a headless run; add --headless");
    if (!options.replay.empty() && !fs::is_regular_file(options.replay))
        fail("{}: there is no such recording; make one with `pipit run --record FILE`", options.replay);
    if (options.network && options.target == "web") fail("a browser has no link for matches; leave out --network");

    if (foreign) {
        if (foreign->play && !needs_simulator(options)) return foreign->play(*foreign, project, options);
        if (!foreign->simulate)
            fail("a game for {} runs only on a device, as its package; leave out --target to simulate one here",
                 foreign->name);
        if (!std::exchange(options.headless, true))
            fmt::print(stderr, "The simulator for {} has no window, so this runs headless.\n", foreign->name);
    }

    Script script;
    if (!options.script.empty()) script = load_script(project, options.script);
    if (!options.device.empty()) script.devices = {load_profile(options.device).device};
    seat_players(options, script);

    const uint64_t shortest = options.headless && !options.ticks ? platform::RunPlan::default_ticks : UINT64_MAX;
    platform::RunPlan plan = plan_for(
        script, shortest, [&](const std::string& name) { return place_picture(project, options.script, name); });
    plan.ticks = options.ticks;
    plan.seed = options.seed.value_or(plan.seed);
    plan.threads = options.threads;
    plan.record = options.record;
    plan.record_states = options.verify;
    plan.replay = options.replay;
    plan.from = options.from;
    plan.audio = options.audio;
    plan.screenshot = options.screenshot;
    plan.renderer = options.renderer;
    plan.network = options.network;
    if (options.every_frame) plan.frames_per_render = 1;
    if (!options.player_folder.empty()) plan.player_folder = player_folder_path(options.player_folder);

    if (examining) return examine(project, options, std::move(plan));
    if (crash) plan.report = crash->report_plan(options.patience);
    if (options.replay.empty()) plan.report = plan_report(project, options.patience);
    const int status = play(project, foreign, crash ? &*crash : nullptr, options.headless, plan);
    if (crash) crash->print_verdict(status);
    if (options.replay.empty() && fs::exists(file_of(plan.report)))
        fmt::print(stderr, "crash report: {}\n", file_of(plan.report).string());
    return status;
}

} // namespace pipit::tools
